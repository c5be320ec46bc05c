/** Label words as a field for each label, and as the one option that a run takes. */
import { labelKey } from '../../data/labels.ts';

function entriesOf(option = ''): [label: string, words: string][] {
  return option
    .split(';')
    .filter((entry) => entry.trim())
    .map((entry) => {
      const [label, words = ''] = entry.split('=');
      return [label.trim(), words.trim()];
    });
}

/** The option's own punctuation cannot be part of a label in it. */
export function canTakeWords(label: string): boolean {
  return !/[;=]/.test(label);
}

export function labelsNamed(option?: string): string[] {
  return entriesOf(option).map(([label]) => label);
}

export function typedWords(option: string | undefined, label: string): string {
  return entriesOf(option).find(([own]) => labelKey(own) === labelKey(label))?.[1] ?? '';
}

/**
 * Undefined if no label has words of its own. Otherwise it names every label, because with no
 * shots those that it names are all that there are.
 */
export function withWords(
  option: string | undefined,
  labels: readonly string[],
  label: string,
  typed: string,
): string | undefined {
  const words = typed.split(/[,;=]/).flatMap((word) => word.trim() || []);
  const entries = labels
    .filter(canTakeWords)
    .map((each) => [each, each === label ? words.join(', ') : typedWords(option, each)]);
  if (entries.every(([, own]) => !own)) return undefined;
  return entries.map(([each, own]) => (own ? `${each}=${own}` : each)).join('; ');
}
