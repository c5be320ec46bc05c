/** Tells what a file holds by its first bytes, whatever its name, and refuses what cannot be read. */
import { UserError } from '../../errors.ts';
import { readBytes, readHead } from '../decode.ts';
import { isBlank, type DataFile } from '../table.ts';

export type Content = { kind: 'zip' | 'pdf' | 'parquet' } | { kind: 'text'; head: string };

const CHOOSE_NOTES = 'choose a file that holds notes';

type Signature = [pattern: RegExp, kind: string, remedy: string];

/* eslint-disable no-control-regex -- signatures are made of control characters */
/** Matched against the first bytes, taken one to a character. */
const READABLE = [
  [/^PK(\x03\x04|\x05\x06)/, 'zip'],
  [/^(\xef\xbb\xbf)?\s*%PDF-\d/, 'pdf'],
  [/^PAR1[\x15\0]/, 'parquet'],
] as const;

const BINARY: Signature[] = [
  [
    /^\xd0\xcf\x11\xe0/,
    'an older or password-protected Excel or Word file',
    'save it as .xlsx or .docx, with no password',
  ],
  [
    /^(\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|.{257}ustar[\0 ])/s,
    'a compressed archive other than a zip',
    'unpack it and open what is inside',
  ],
  [/^SQLite format 3/, 'an SQLite database', 'export the table of notes as CSV'],
  [
    /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*)/,
    'an image',
    'run text recognition (OCR) on it first',
  ],
];

const TEXT: Signature[] = [
  [/^([^\0-\x08]{0,200}[\0-\x08]){4}/, 'binary data', CHOOSE_NOTES],
  [/^\s*\{\\rtf/, 'a rich text document', 'save it as .docx or .txt'],
  [/^\s*<(!doctype|html|table|\?xml)/i, 'a web page or XML', 'save it as .xlsx, CSV or .txt'],
  [/^\s*(format-version:|\[Term\]\s+id:)/, 'an OBO ontology, a list of terms', CHOOSE_NOTES],
];
/* eslint-enable no-control-regex */

export async function readContent(file: DataFile): Promise<Content> {
  const start = String.fromCharCode(...(await readBytes(file.blob, 0, 512)));
  const readable = READABLE.find(([pattern]) => pattern.test(start));
  if (readable) return { kind: readable[1] };
  refuse(file, BINARY, start);
  const head = await readHead(file);
  if (isBlank(head)) throw new UserError(`${file.name} is empty; ${CHOOSE_NOTES}.`);
  refuse(file, TEXT, head);
  return { kind: 'text', head };
}

function refuse(file: DataFile, signatures: readonly Signature[], start: string): void {
  const match = signatures.find(([pattern]) => pattern.test(start));
  if (match) throw new UserError(`${file.name} seems to be ${match[1]}; ${match[2]}.`);
}

/** Runs a library's parser. Its own error is kept from the message, because it may quote a note. */
export async function parsing<T>(
  name: string,
  kind: string,
  parse: () => T | Promise<T>,
): Promise<T> {
  try {
    return await parse();
  } catch (cause) {
    const type = (cause as Error | undefined)?.name;
    if (type === 'UserError' || type === 'NotReadableError') throw cause;
    throw new UserError(
      `${name} is ${kind} that is cut off, damaged or locked with a password; save or copy it again, with no password.`,
      { cause },
    );
  }
}

export function tooLargeUnpacked(name: string): UserError {
  return new UserError(`${name} is over the limit of 1 GB unpacked; split it into smaller files.`);
}
