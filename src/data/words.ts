import { sum } from '../numbers.ts';

export function countWords(text: string): number {
  const word = /\S+/g;
  let count = 0;
  while (word.test(text)) count++;
  return count;
}

export function meanWords(values: readonly string[]): number {
  return sum(values, countWords) / Math.max(values.length, 1);
}

/** The stop in "NHS No." or "Ref. Date" ends none. */
export function isSentence(cell: string): boolean {
  return /(?<!\w no|\bref|\bnum)\.(\s|$)|!(\s|$)/i.test(cell);
}

export function collapseSpaces(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}

const LISTED = 12;

/**
 * Names for a message: `"a", "b" and "c"`.
 * @param isShown The others are only counted.
 */
export function listNames(
  names: readonly string[],
  isShown: (name: string) => boolean = () => true,
): string {
  const shown = names
    .filter(isShown)
    .slice(0, LISTED)
    .map((name) => `"${name}"`);
  if (names.length > shown.length) shown.push(`${names.length - shown.length} more`);
  return new Intl.ListFormat('en-GB').format(shown);
}

/** A raised number stays raised, so that 10⁹ is not read as 109. The "th" of a date does not. */
export function superscript(text: string): string {
  if (!/^[\d\s,+−-]+$/.test(text)) return text;
  return text.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[+digit]).replace(/[−-]/g, '⁻');
}
