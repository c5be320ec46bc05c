/** Zips, and the Office files that are zips inside. Sizes are checked before anything is unpacked. */
import { zipSync } from 'fflate';
import { UserError } from '../../errors.ts';
import { readBytes, readTail } from '../decode.ts';
import { MAX_UNPACKED_BYTES } from '../limits.ts';
import type { DataFile, DataFolder } from '../table.ts';
import { parsing, tooLargeUnpacked } from './signature.ts';
import { listEntries, unpackedBytes, unzipEntries, type Entries } from './unzip.ts';

export type { Entries };

export interface Zip {
  kind: 'workbook' | 'word' | 'archive';
  unpack(wanted?: RegExp): Promise<Entries>;
}

const KIND = 'a zip, Excel or Word file';
/** The directory's last record is 22 bytes, and a comment of up to 64 KiB may follow. */
const TAIL_BYTES = 22 + 0xffff;
const UNREAD_OFFICE = /^(xl\/workbook\.bin|ppt\/presentation\.xml|META-INF\/manifest\.xml)$/;

export function openZip({ name, blob }: DataFile): Promise<Zip> {
  return parsing(name, KIND, async () => {
    if (blob.size > MAX_UNPACKED_BYTES) throw tooLargeUnpacked(name);
    if (!(await readTail(blob, TAIL_BYTES)).includes('PK\x05\x06'))
      throw new Error('No directory.');
    const bytes = await readBytes(blob, 0, blob.size);
    // fflate ignores this flag, and would hand over the cipher text.
    if (bytes[6] & 1) throw new Error('Encrypted.');

    const entries = listEntries(bytes);
    if (unpackedBytes(entries) > MAX_UNPACKED_BYTES) throw tooLargeUnpacked(name);
    const names = entries.map((entry) => entry.name);
    if (new Set(names).size < names.length) {
      throw new UserError(`${name} holds two files of one name; unpack it, and open the folder.`);
    }
    if (names.some((entry) => UNREAD_OFFICE.test(entry))) {
      throw new UserError(
        `${name} is an OpenDocument, binary Excel or PowerPoint file; save it as .xlsx or .docx.`,
      );
    }
    const has = (pattern: RegExp): boolean => names.some((entry) => pattern.test(entry));
    return {
      kind: has(/^xl\/workbook/) ? 'workbook' : has(/^word\/document/) ? 'word' : 'archive',
      unpack: (wanted = /[^/\\]$/) =>
        parsing(name, KIND, () => unzipEntries(bytes, (path) => wanted.test(path))),
    };
  });
}

/** The parts of an Office file that hold its text. Pictures stay packed. */
export const OFFICE_PARTS = /\.(xml|rels)$/i;

/**
 * For libraries that unzip for themselves: they put no bound on what they inflate, and
 * read-excel-file inflates in `blob:` workers, which the security policy forbids.
 */
export function storedZip(entries: Entries): ArrayBuffer {
  return zipSync(entries, { level: 0 }).buffer as ArrayBuffer;
}

export async function unzipFolder(name: string, zip: Zip): Promise<DataFolder> {
  const files = Object.entries(await zip.unpack())
    .map(([path, bytes]) => ({
      // Windows PowerShell writes backslashes.
      name: path.replaceAll('\\', '/'),
      blob: new Blob([bytes as BlobPart]),
    }))
    .filter((file) => !isClutter(file.name));
  // Zipping a folder puts its name before every path, and that name is not a label.
  const top = /^[^/]+\//.exec(files.at(0)?.name ?? '')?.[0] ?? '';
  const shared = files.every((file) => file.name.startsWith(top)) ? top.length : 0;
  return { name, files: files.map((file) => ({ ...file, name: file.name.slice(shared) })) };
}

/** Hidden files, Word's lock files, and what Finder and Explorer leave behind. */
export function isClutter(path: string): boolean {
  return /(^|\/)(\.[^./]|~\$|__MACOSX(\/|$)|(Thumbs\.db|desktop\.ini)$)/i.test(path);
}
