import { UserError } from '../errors.ts';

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

/** What a zip, a workbook, a Word file or a Parquet row group may unpack to, and a PDF may be. */
export const MAX_UNPACKED_BYTES = 2 ** 30;

/** For a JSON document, which is parsed as one string. V8's strings end a little above this. */
export const MAX_JSON_BYTES = 500_000_000;

/** Excel's, in UTF-16 units. */
export const MAX_CELL_LENGTH = 32_767;

/** Excel's. */
export const MAX_SHEET_ROWS = 1_048_576;

/** From A1 to a sheet's last filled row and column. The library holds the empty ones too. */
export const MAX_SHEET_CELLS = 50_000_000;

export class TooManyDocuments extends UserError {
  constructor(name: string, limit: number) {
    super(
      `${name} has more than the ${limit.toLocaleString('en')} notes that the app can hold; use a sample of it, or the command line.`,
    );
  }
}

export async function* atMost<T>(
  limit: number,
  name: string,
  documents: AsyncIterable<T>,
): AsyncGenerator<T> {
  let count = 0;
  for await (const document of documents) {
    if (++count > limit) throw new TooManyDocuments(name, limit);
    yield document;
  }
}
