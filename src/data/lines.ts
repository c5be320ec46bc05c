import { UserError } from '../errors.ts';
import { readText } from './decode.ts';
import { MAX_NOTE_LENGTH, MAX_ROW_LENGTH } from './limits.ts';
import type { DataFile, Warn } from './table.ts';

/** Streams each line with its number from 1. */
export async function* readLines(file: DataFile, warn: Warn): AsyncGenerator<[number, string]> {
  let number = 0;
  let pending = '';
  let afterReturn = false;
  for await (const text of readText(file, warn)) {
    const lines = text.slice(afterReturn && text[0] === '\n' ? 1 : 0).split(/\r\n?|\n/);
    afterReturn = text.endsWith('\r');
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? '';
    for (const line of lines) yield [++number, line];
    if (pending.length > MAX_ROW_LENGTH) {
      throw new UserError(
        `Line ${number + 1} of ${file.name} is too long; give each note its own line and at most ${MAX_NOTE_LENGTH.toLocaleString('en')} characters.`,
      );
    }
  }
  yield [number + 1, pending];
}
