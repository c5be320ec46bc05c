/**
 * Finds the records of a zip archive without reading them. PyTorch does not compress, so a tensor is
 * a slice of the file; zip libraries copy whole records, or need the whole archive in memory.
 */
import type { Bytes } from '../../data/table.ts';
import { brokenFileError, readBytes } from '../tensor-file.ts';

export interface ZipRecord {
  readonly size: number;
  /** Where its bytes are in the file. */
  start(): Promise<number>;
}

const RECORD = { signature: 0x04034b50, bytes: 30 };
const ENTRY = { signature: 0x02014b50, bytes: 46 };
const END = { signature: 0x06054b50, bytes: 22 };
const LOCATOR_64 = { signature: 0x07064b50, bytes: 20 };
const END_64 = { signature: 0x06064b50, bytes: 56 };
type Header = typeof RECORD;

const MAX_COMMENT_BYTES = 0xffff;
const MAX_DIRECTORY_BYTES = 4 * 2 ** 20;
/** Stands in for a number that is given in 64 bits, in the extra field that has this tag. */
const WIDE = 0xffffffff;
const WIDE_TAG = 1;

function isAt(data: DataView, at: number, { signature, bytes }: Header): boolean {
  return at >= 0 && at + bytes <= data.byteLength && data.getUint32(at, true) === signature;
}

function uint64(data: DataView, at: number): number {
  return Number(data.getBigUint64(at, true));
}

export function isZip(start: DataView): boolean {
  return isAt(start, 0, { ...RECORD, bytes: 4 });
}

/** By path. */
export async function listZip(file: Bytes, name: string): Promise<Map<string, ZipRecord>> {
  const damaged = (): Error => brokenFileError(name, 'is damaged');
  const readHeader = async (at: number, header: Header): Promise<DataView> => {
    const data = at < file.size && (await readBytes(file, at, header.bytes));
    if (!data || !isAt(data, 0, header)) throw damaged();
    return data;
  };

  const tailBytes = Math.min(file.size, LOCATOR_64.bytes + END.bytes + MAX_COMMENT_BYTES);
  const tail = await readBytes(file, file.size - tailBytes, tailBytes);
  let end = tailBytes - END.bytes;
  while (end >= 0 && !isAt(tail, end, END)) end--;
  if (end < 0) throw brokenFileError(name, 'is cut off');
  let [length, offset] = [tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  const locator = end - LOCATOR_64.bytes;
  if (isAt(tail, locator, LOCATOR_64)) {
    const end64 = await readHeader(uint64(tail, locator + 8), END_64);
    [length, offset] = [uint64(end64, 40), uint64(end64, 48)];
  }
  if (length > MAX_DIRECTORY_BYTES || offset + length > file.size) throw damaged();

  const directory = await readBytes(file, offset, length);
  const records = new Map<string, ZipRecord>();
  for (let at = 0; at < length;) {
    const entry = readEntry(directory, at);
    if (!entry || entry.offset + entry.storedSize > file.size) throw damaged();
    records.set(entry.path, {
      size: entry.size,
      async start() {
        if (entry.compressed) throw brokenFileError(name, 'is compressed, unlike a PyTorch file');
        // This header's extra field differs from the directory's: PyTorch pads it, to align the data.
        const header = await readHeader(entry.offset, RECORD);
        const start =
          entry.offset + RECORD.bytes + header.getUint16(26, true) + header.getUint16(28, true);
        if (start + entry.size > file.size) throw damaged();
        return start;
      },
    });
    at = entry.next;
  }
  return records;
}

interface Entry {
  readonly path: string;
  readonly compressed: boolean;
  readonly size: number;
  readonly storedSize: number;
  /** Of its record's header, in the file. */
  readonly offset: number;
  /** Of the next entry, in the directory. */
  readonly next: number;
}

function readEntry(directory: DataView, at: number): Entry | undefined {
  if (!isAt(directory, at, ENTRY)) return undefined;
  const uint16 = (position: number): number => directory.getUint16(position, true);
  const extrasStart = at + ENTRY.bytes + uint16(at + 28);
  const extrasEnd = extrasStart + uint16(at + 30);
  if (extrasEnd > directory.byteLength) return undefined;

  let extra = extrasStart;
  while (extra + 4 <= extrasEnd && uint16(extra) !== WIDE_TAG) extra += 4 + uint16(extra + 2);
  let wide = extra + 4;
  const [size, storedSize, offset] = [24, 20, 42].map((field) => {
    const value = directory.getUint32(at + field, true);
    return value === WIDE && wide + 8 <= extrasEnd ? uint64(directory, (wide += 8) - 8) : value;
  });
  const path = new TextDecoder().decode(
    new Uint8Array(directory.buffer).subarray(at + ENTRY.bytes, extrasStart),
  );
  const compressed = uint16(at + 10) !== 0;
  return { path, compressed, size, storedSize, offset, next: extrasEnd + uint16(at + 32) };
}
