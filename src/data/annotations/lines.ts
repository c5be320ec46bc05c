import { readText } from '../decode.ts';
import { MAX_ROW_LENGTH } from '../limits.ts';
import type { DataFile, Warn } from '../table.ts';
import { tooLong } from './draft.ts';

/** Streams each line with its number from 1. */
export async function* readLines(file: DataFile, warn: Warn): AsyncGenerator<[number, string]> {
  let count = 0;
  let rest = '';
  for await (const block of readText(file, warn)) {
    // A return at the end of a block may be half of a CRLF.
    const whole = (rest + block).split(/\r\n|\n|\r(?!$)/);
    rest = whole.pop() ?? '';
    for (const line of whole) yield [++count, line];
    if (rest.length > MAX_ROW_LENGTH) throw tooLong(`${file.name}, line ${count + 1}`);
  }
  yield [count + 1, rest.replace(/\r$/, '')];
}
