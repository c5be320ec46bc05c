/** fflate's unzipping, with the checks that it leaves out. Each function throws if the zip is damaged. */
import { unzipSync, ZipPassThrough, type UnzipFileInfo } from 'fflate';
import { sum } from '../../numbers.ts';

export type Entries = Record<string, Uint8Array>;

/** Finder and `zip` write UTF-8 without saying so. */
const filenameDecoder = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** In the order of the zip's directory. Nothing is unpacked. */
export function listEntries(zip: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  unzipSync(zip, { filenameDecoder, filter: (entry) => !entries.push(entry) });
  const packed = sum(entries, ({ size }) => size);
  if (packed > zip.length) throw new Error('Entries overlap.');
  return entries;
}

export function unpackedBytes(entries: readonly UnzipFileInfo[]): number {
  return sum(entries, ({ size, originalSize }) => Math.max(size, originalSize));
}

/** No entry is larger than its declared size, whatever the packed data says. */
export function unzipEntries(zip: Uint8Array, isWanted: (name: string) => boolean): Entries {
  const listed = listedChecksums(zip);
  const checksums = new Map<string, number>();
  const entries = unzipSync(zip, {
    filenameDecoder,
    filter({ name }) {
      checksums.set(name, listed.next().value);
      return isWanted(name);
    },
  });
  for (const [name, bytes] of Object.entries(entries)) {
    if (checksumOf(bytes) !== checksums.get(name)) throw new Error('An entry has changed.');
  }
  return entries;
}

/** fflate offers CRC-32 only as a part of writing. */
function checksumOf(bytes: Uint8Array): number {
  const entry = new ZipPassThrough('');
  entry.ondata = () => {};
  entry.push(bytes, true);
  return entry.crc | 0;
}

const [END, LOCATOR_64] = [0x06054b50, 0x07064b50];

/** In the order of the directory, from which fflate passes on all but these. */
function* listedChecksums(zip: Uint8Array): Generator<number, never> {
  const data = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const short = (at: number): number => data.getUint16(at, true);
  const int = (at: number): number => data.getUint32(at, true);
  const long = (at: number): number => Number(data.getBigUint64(at, true));
  let end = zip.length - 22;
  while (int(end) !== END) end--;
  let at = int(end - 20) === LOCATOR_64 ? long(long(end - 12) + 48) : int(end + 16);
  for (; ; at += 46 + short(at + 28) + short(at + 30) + short(at + 32)) yield int(at + 16) | 0;
}
