/** The text of a file that is one note: plain text, Word or PDF. */
import { isUserError, UserError } from '../../errors.ts';
import { wholeText } from '../decode.ts';
import { isTooLong, MAX_NOTE_LENGTH } from '../limits.ts';
import type { DataFile, Warn } from '../table.ts';
import { readContent } from './signature.ts';
import { openZip } from './zip.ts';

/** No encoding takes more than four bytes to a character, or to its byte-order mark. */
const MAX_TEXT_BYTES = 4 * (MAX_NOTE_LENGTH + 1);

export async function noteText(file: DataFile, warn: Warn): Promise<string> {
  const text = await extract(file, warn);
  if (text === undefined || isTooLong(text)) {
    throw new UserError(
      `${file.name} is over the limit of ${MAX_NOTE_LENGTH.toLocaleString('en')} characters a note; split it, or if it is a table, add a row of column names.`,
    );
  }
  return text;
}

async function extract(file: DataFile, warn: Warn): Promise<string | undefined> {
  const { kind } = await readContent(file);
  if (kind === 'text') {
    return file.blob.size > MAX_TEXT_BYTES ? undefined : wholeText(file, warn);
  }
  if (kind === 'pdf') return (await import('./pdf.ts')).pdfText(file, warn);
  const zip = kind === 'zip' ? await openZip(file) : undefined;
  if (zip?.kind === 'word') return (await import('./word.ts')).wordText(file.name, zip, warn);
  throw new UserError(`${file.name} is a table or an archive, not a note; open it by itself.`);
}

/** One unreadable file among many is skipped: its refusal, less name and remedy, is the reason. */
export function reasonToSkip(error: unknown, name: string): string {
  if (!isUserError(error) || !error.message.startsWith(name)) throw error;
  return `it${error.message.slice(name.length).replace(/;.*/s, '')}`;
}
