/** Writes a zip as its files come, within the limits under which it can be read back. */
import { strToU8, Zip, ZipDeflate } from 'fflate';
import { UserError } from '../../errors.ts';
import { MAX_UNPACKED_BYTES } from '../limits.ts';

export interface ZipEntry {
  name: string;
  text: string | AsyncIterable<string | Uint8Array>;
  /** Not worth compressing. */
  stored?: boolean;
}

/** fflate writes no Zip64 directory. */
const MAX_FILES = 0xffff;

const READABLE = {
  bytes: MAX_UNPACKED_BYTES,
  refusal: 'A zip or a workbook holds at most 1 GB unpacked; write CSV or JSON Lines instead.',
};

export async function* writeZip(
  entries: AsyncIterable<ZipEntry> | Iterable<ZipEntry>,
  limit = READABLE,
): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  let files = 0;
  let total = 0;
  for await (const { name, text, stored } of entries) {
    if (++files > MAX_FILES) {
      throw new UserError(
        'A zip holds at most 65,535 files; write a folder or JSON Lines instead.',
      );
    }
    const file = new ZipDeflate(name, stored ? { level: 0 } : {});
    zip.add(file);
    for await (const piece of typeof text === 'string' ? [text] : text) {
      const bytes = typeof piece === 'string' ? strToU8(piece) : piece;
      if ((total += bytes.length) > limit.bytes) throw new UserError(limit.refusal);
      file.push(bytes);
      yield* ready.splice(0);
    }
    file.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
