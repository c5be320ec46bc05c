/** The words that stand for each label: `Heart=heart,cardiac; Skin`. Safe to import without TensorFlow.js. */
import { labelKey } from '../../../data/labels.ts';
import { UserError } from '../../../errors.ts';

export interface LabelWords {
  readonly label: string;
  /** Each may be a phrase. */
  readonly words: readonly string[];
}

const EXAMPLE = 'write them as "Heart=heart,cardiac; Skin=skin,rash"';

/** A label with no `=` stands for itself. */
export function parseLabelWords(text = ''): LabelWords[] {
  const seen = new Set<string>();
  return itemsOf(text, ';').map((entry, i) => {
    const fault = (problem: string): UserError =>
      new UserError(`Entry ${i + 1} of the label words ${problem}; ${EXAMPLE}.`);
    const [label, ...lists] = entry.split('=').map((side) => side.trim());
    if (!label) throw fault('names no label');
    if (lists.length > 1) throw fault('has more than one =');
    if (seen.has(labelKey(label))) throw fault('names a label again');
    seen.add(labelKey(label));
    const words = lists.length > 0 ? itemsOf(lists[0], ',') : wordsOfName(label);
    if (words.length === 0) throw fault('has no words');
    return { label, words };
  });
}

/** For each label, the words that were given or else those of its name. */
export function wordsFor(labels: readonly string[], text?: string): (readonly string[])[] {
  const given = new Map(parseLabelWords(text).map(({ label, words }) => [labelKey(label), words]));
  return labels.map((label) => given.get(labelKey(label)) ?? wordsOfName(label));
}

/** As they would read within a sentence: "ENT / Head_Neck" gives "ENT" and "head neck". */
function wordsOfName(label: string): string[] {
  const plain = label
    .replaceAll('_', ' ')
    .replace(/(?<!\p{L})\p{Lu}\p{Ll}+(?!\p{L})/gu, (word) => word.toLowerCase());
  const words = itemsOf(plain, /[/,;|]| - /);
  return words.length > 0 ? words : [label];
}

function itemsOf(text: string, separator: string | RegExp): string[] {
  return text
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
}
