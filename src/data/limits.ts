/** In code points. */
export const MAX_NOTE_LENGTH = 2_000_000;

/**
 * In UTF-16 units as written, so with room for a longest note whose characters are all escaped.
 * It bounds memory when a row never ends.
 */
export const MAX_ROW_LENGTH = 16_000_000;

export const MAX_COLUMNS = 20_000;

export function isTooLong(text: string): boolean {
  if (text.length <= MAX_NOTE_LENGTH) return false;
  const pairs = text.length - text.replace(/[\uD800-\uDBFF]/g, '').length;
  return text.length - pairs > MAX_NOTE_LENGTH;
}
