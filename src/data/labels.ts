import type { Warn } from './table.ts';
import { collapseSpaces, countWords } from './words.ts';

/** Equal for labels that differ only in case, spacing or a last full stop. */
export function labelKey(label: string): string {
  return label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, '')
    .replace(/(?<=.)\.$/, '');
}

/** A column with more distinct values is not one of classes, and must not fill memory. */
export const REMEMBERED_LABELS = 10_000;

/** No message quotes a label of more words: with the wrong column chosen, it is a note. */
const QUOTED_WORDS = 4;

/** What R, SQL and spreadsheets write for a missing value. Any of them might also be a class. */
const PLACEHOLDER = /^(na|n\/a|#n\/a|nan|null|\\n)$/i;

export function isPlaceholder(cell: string): boolean {
  return PLACEHOLDER.test(cell.trim());
}

/**
 * Returns a function that gives each label one spelling: the commonest in `sample`, else the first
 * seen. An empty cell gives no label.
 */
export function labelSpeller(
  sample: readonly string[],
  warn: Warn,
): (cell: string) => string | undefined {
  const counts = new Map<string, number>();
  for (const label of sample.map(collapseSpaces)) counts.set(label, (counts.get(label) ?? 0) + 1);
  const spellings = new Map<string, string>();
  for (const [label] of [...counts].sort((a, b) => b[1] - a[1])) {
    if (!spellings.has(labelKey(label))) spellings.set(labelKey(label), label);
  }

  return (cell) => {
    const key = labelKey(cell);
    if (key === '') return undefined;
    const label = spellings.get(key) ?? collapseSpaces(cell);
    if (spellings.size < REMEMBERED_LABELS) spellings.set(key, label);
    if (cell !== label) {
      const stop = cell.trim().endsWith('.') !== label.endsWith('.');
      const how = stop ? 'a full stop' : 'case or spacing';
      warn(
        countWords(label) > QUOTED_WORDS
          ? `Long labels that differ only in ${how} were read as one.`
          : `Labels that differ from "${label}" only in ${how} were read as "${label}".`,
      );
    }
    if (isPlaceholder(key)) {
      warn(`"${label}" was read as a label; empty those cells if it means that there is none.`);
    }
    return label;
  };
}

/** A note's labels in the order written, each once. */
export function spellAll(
  parts: readonly string[],
  spell: (cell: string) => string | undefined,
): string[] {
  return [...new Set(parts.flatMap((part) => spell(part.trim()) ?? []))];
}
