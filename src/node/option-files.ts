/** Options that hold files, such as a lexicon, where they must be stored or compared. */
import type { Bytes, DataFile } from '../data/table.ts';
import { isDataFile } from '../file-options.ts';

type Options = Record<string, unknown>;

const PIECE_BYTES = 1 << 22;

/** Changes each value, or each item of one that is a list, in order. */
export async function mapOptions(
  options: Options,
  change: (value: unknown) => unknown,
): Promise<Options> {
  const changed: Options = {};
  for (const [key, value] of Object.entries(options)) {
    const items: unknown[] = [];
    for (const item of Array.isArray(value) ? value : [value]) items.push(await change(item));
    changed[key] = Array.isArray(value) ? items : items[0];
  }
  return changed;
}

export function replaceFiles(
  options: Options,
  replace: (file: DataFile) => unknown,
): Promise<Options> {
  return mapOptions(options, (value) => (isDataFile(value) ? replace(value) : value));
}

export async function* piecesOf(blob: Bytes): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < blob.size; start += PIECE_BYTES) {
    yield new Uint8Array(await blob.slice(start, start + PIECE_BYTES).arrayBuffer());
  }
}
