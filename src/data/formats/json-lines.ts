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

/** Undefined if it is not JSON. The parser's own error is dropped, because it quotes the text. */
export function parseJson(text: string): unknown {
  try {
    // JSON.parse would round an identifier of 16 digits or more, making two patients one.
    const exact = /[:,[]\s*\d{16}/.test(text)
      ? text.replace(STRING_OR_NUMBER, (token) => (/^\d{16,}$/.test(token) ? `"${token}"` : token))
      : text;
    return JSON.parse(exact.trim());
  } catch {
    // Python writes a missing value as NaN, which JSON does not have.
    const mended = text.includes('NaN')
      ? text.replace(STRING_OR_NAN, (token) => (token === 'NaN' ? 'null' : token))
      : text;
    return mended === text ? undefined : parseJson(mended);
  }
}
