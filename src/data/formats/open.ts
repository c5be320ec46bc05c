/** Tells a file's format by its content, whatever its name, and opens it as a table. */
import { UserError } from '../../errors.ts';
import { readBytes, readHead } from '../decode.ts';
import { isBlank, type DataFile, type Table } from '../table.ts';
import { openDelimited } from './delimited.ts';
import { openJsonLines } from './json-lines.ts';

const SAVE_AS_CSV = 'save it as "CSV UTF-8"';
const MAKE_TABLE = 'put the notes in a CSV file, one to a row';
const UNPACK = 'unpack it and open the table inside';

type Signature = [pattern: RegExp, kind: string, remedy: string];

/* eslint-disable no-control-regex -- signatures are made of control characters */
/** Matched against the first bytes, taken one to a character. */
const BINARY: Signature[] = [
  [/^PK\x03\x04.*(xl\/|spreadsheet)/s, 'a spreadsheet workbook', SAVE_AS_CSV],
  [/^PK\x03\x04.*word\//s, 'a Word document', MAKE_TABLE],
  [/^PK(\x03\x04|\x05\x06)/, 'a zip archive', UNPACK],
  [/^\xd0\xcf\x11\xe0/, 'an older or password-protected Excel or Word file', SAVE_AS_CSV],
  [/^(\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf)/, 'a compressed archive', UNPACK],
  [/^%PDF-/, 'a PDF document', MAKE_TABLE],
  [/^PAR1\x15/, 'a Parquet file', SAVE_AS_CSV],
  [/^SQLite format 3/, 'an SQLite database', 'export the table of notes as CSV'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*)/, 'an image', MAKE_TABLE],
];

const TEXT: Signature[] = [
  [/^([^\0-\x08]{0,200}[\0-\x08]){4}/, 'binary data', MAKE_TABLE],
  [/^\s*\{\\rtf/, 'a rich text document', MAKE_TABLE],
  [/^\s*<(!doctype|html|table|\?xml)/i, 'a web page or XML', SAVE_AS_CSV],
  [/^\s*(\[\s*[[{"\]]|\{[ \t]*[\r\n])/, 'one JSON document', 'write one object to a line instead'],
];
/* eslint-enable no-control-regex */

/** Even under a comment or a code fence, so that the refusal is of that line. */
const JSON_LINES = /^\s*((#|\/\/|```).*[\r\n]\s*)?\{\s*["'}]/;

export async function openTable(file: DataFile, hints: readonly string[]): Promise<Table> {
  refuse(file, BINARY, String.fromCharCode(...(await readBytes(file.blob, 0, 8192))));
  const head = await readHead(file);
  if (isBlank(head)) throw new UserError(`${file.name} is empty; choose a file that holds notes.`);
  refuse(file, TEXT, head);
  return JSON_LINES.test(head) ? openJsonLines(file) : openDelimited(file, head, hints);
}

function refuse(file: DataFile, signatures: readonly Signature[], start: string): void {
  const match = signatures.find(([pattern]) => pattern.test(start));
  if (!match) return;
  const [, kind, remedy] = match;
  throw new UserError(`${file.name} seems to be ${kind}, not CSV, TSV or JSON Lines; ${remedy}.`);
}
