/** JSON Lines: one object to a line, whose keys are the columns. */
import { UserError } from '../../errors.ts';
import { readText } from '../decode.ts';
import { flatten } from '../flatten.ts';
import { MAX_COLUMNS, MAX_NOTE_LENGTH, MAX_ROW_LENGTH } from '../limits.ts';
import { isBlank, type DataFile, type Table, type Warn } from '../table.ts';

export async function openJsonLines(file: DataFile): Promise<Table> {
  // A key may first appear on any line, as `label` does after many unlabelled notes.
  const keys = new Set<string>();
  for await (const { fields } of readRecords(file, () => {})) {
    for (const key of fields.keys()) keys.add(key);
    if (keys.size > MAX_COLUMNS) {
      throw new UserError(
        `${file.name} has over ${MAX_COLUMNS.toLocaleString('en')} different keys; give each note a line, with the same keys on each.`,
      );
    }
  }
  const header = [...keys];
  return {
    format: 'jsonl',
    header,
    async *rows(warn) {
      for await (const { number, fields } of readRecords(file, warn)) {
        yield { number, cells: header.map((key) => toCell(fields.get(key))) };
      }
    },
  };
}

/** Annotation tools write a single label as a list of one. */
function toCell(value: unknown): string {
  if (Array.isArray(value) && value.length <= 1) return toCell(value[0]);
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

async function* readRecords(
  file: DataFile,
  warn: Warn,
): AsyncGenerator<{ number: number; fields: Map<string, unknown> }> {
  for await (const [number, line] of readLines(file, warn)) {
    if (isBlank(line)) continue;
    const record = parseObject(line);
    if (!record) {
      throw new UserError(
        `Line ${number} of ${file.name} is not one whole JSON object; mend or remove that line, or export the file again if it is cut off.`,
      );
    }
    yield { number, fields: flatten(record) };
  }
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi;

/** The parser's own error is dropped, because it quotes the line. */
function parseObject(line: string): object | undefined {
  try {
    // JSON.parse would round an identifier of 16 digits or more, making two patients one.
    const exact = /:\s*\d{16}/.test(line)
      ? line.replace(STRING_OR_NUMBER, (token) => (/^\d{16,}$/.test(token) ? `"${token}"` : token))
      : line;
    const value: unknown = JSON.parse(exact.trim());
    return typeof value === 'object' && value && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

async function* readLines(file: DataFile, warn: Warn): AsyncGenerator<[number, string]> {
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
