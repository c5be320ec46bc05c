/** JSON Lines: one object to a line. */
import { UserError } from '../../errors.ts';
import { readLines } from '../lines.ts';
import { isBlank, type DataFile, type Warn } from '../table.ts';
import { isFields, type Entry } from './records.ts';

export async function* readJsonLines(file: DataFile, warn: Warn): AsyncGenerator<Entry> {
  for await (const [number, line] of readLines(file, warn)) {
    if (isBlank(line)) continue;
    const record = parseJson(line);
    if (!isFields(record)) {
      throw new UserError(
        `Line ${number} of ${file.name} is not one whole JSON object; mend or remove that line, or export the file again if it is cut off.`,
      );
    }
    yield { number, place: `line ${number}`, record };
  }
}

/** A string may lack its end, or a cut-off one would be searched again from each quote in it. */
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.e+-]*/gi;
const STRING_OR_NAN = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN/g;

/** Far beyond any export, and far within the stack that `JSON.stringify` needs. */
const MAX_DEPTH = 200;

function isWithin(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || !value) return true;
  return depth > 0 && Object.values(value).every((inner) => isWithin(depth - 1, inner));
}

/** Undefined if it is not JSON, or is too deep. The parser's own error would quote the text. */
export function parseJson(text: string): unknown {
  try {
    // JSON.parse would round an identifier of 16 digits or more, making two patients one.
    const exact = /[:,[]\s*\d{16}/.test(text)
      ? text.replace(STRING_OR_NUMBER, (token) => (/^\d{16,}$/.test(token) ? `"${token}"` : token))
      : text;
    const value: unknown = JSON.parse(exact.trim());
    return isWithin(MAX_DEPTH, value) ? value : undefined;
  } catch {
    // Python writes a missing value as NaN, which JSON does not have.
    const mended = text.includes('NaN')
      ? text.replace(STRING_OR_NAN, (token) => (token === 'NaN' ? 'null' : token))
      : text;
    return mended === text ? undefined : parseJson(mended);
  }
}
