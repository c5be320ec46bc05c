/** A sheet's columns by their letters. Column A is 0. */

export function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}

export function columnOf(letters: string): number {
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** The opening tags of a sheet's rows and cells. */
export const ROW_OR_CELL = /<(?:\w+:)?(row|c)(?=[\s/>])[^<>]*>/g;

/** A row's has no letters. Undefined if the tag leaves its place to be counted. */
export function addressIn(tag: string): { letters: string; row: number } | undefined {
  const match = /\sr=["']([^\d"']*)([^"']*)/.exec(tag);
  return match ? { letters: match[1], row: Number(match[2]) || 0 } : undefined;
}
