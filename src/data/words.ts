export function countWords(text: string): number {
  const word = /\S+/g;
  let count = 0;
  while (word.test(text)) count++;
  return count;
}

export function meanWords(values: readonly string[]): number {
  return values.reduce((sum, value) => sum + countWords(value), 0) / Math.max(values.length, 1);
}

export function collapseSpaces(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}

const LISTED = 12;

/** Names for a message: `"a", "b" and "c"`. */
export function listNames(names: readonly string[]): string {
  const shown = names.slice(0, LISTED).map((name) => `"${name}"`);
  if (names.length > LISTED) shown.push(`${names.length - LISTED} more`);
  return new Intl.ListFormat('en-GB').format(shown);
}

/** A raised number stays raised, so that 10⁹ is not read as 109. The "th" of a date does not. */
export function superscript(text: string): string {
  if (!/^[\d\s,+−-]+$/.test(text)) return text;
  return text.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[+digit]).replace(/[−-]/g, '⁻');
}
