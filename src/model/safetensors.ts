/** The safetensors format: an 8-byte length, a JSON header of that length, then the tensors' bytes. */
import { z } from 'zod';
import type { Bytes } from '../data/table.ts';
import { parseJson } from '../json.ts';
import { FLOATS } from './floats.ts';
import {
  brokenFileError,
  noTensorError,
  readBytes,
  type StoredTensor,
  type TensorFile,
} from './tensor-file.ts';

export type StoredTensors = Record<string, StoredTensor>;

/** An `Int8Array` is written as I8, and a `Uint16Array` as the bits of BF16. */
export interface WrittenTensor {
  readonly shape: number[];
  readonly values: Float32Array | Int8Array | Uint16Array;
}

const WRITTEN_TYPES: Record<number, string> = { 4: 'F32', 2: 'BF16', 1: 'I8' };

const count = z.int().min(0);
const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(count),
  data_offsets: z.tuple([count, count]),
});
const headerSchema = z.object({ __metadata__: z.unknown().optional() }).catchall(entrySchema);
type Entry = z.output<typeof entrySchema>;

/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;

const FLOAT_TYPES = new Map(Object.entries(FLOATS));

export class SafetensorsFile implements TensorFile {
  private constructor(
    private readonly blob: Bytes,
    private readonly dataStart: number,
    private readonly entries: ReadonlyMap<string, Entry>,
    readonly name: string,
    /** Whatever its writer put in the header. */
    readonly metadata: unknown,
  ) {}

  static async open(blob: Bytes, name: string): Promise<SafetensorsFile> {
    const refuse = (problem: string): Error => brokenFileError(name, problem);
    if (blob.size < 8) throw refuse('is cut off');
    const length = Number((await readBytes(blob, 0, 8)).getBigUint64(0, true));
    if (length > MAX_HEADER_BYTES) throw refuse('is not a safetensors file');
    const dataStart = 8 + length;
    if (dataStart > blob.size) throw refuse('is cut off');
    const json = new TextDecoder().decode(await readBytes(blob, 8, length));
    const header = headerSchema.safeParse(parseJson(json)).data;
    if (!header) throw refuse('is not a safetensors file');

    const entries = new Map(Object.entries(header as Record<string, Entry>));
    entries.delete('__metadata__');
    let total = 0;
    for (const { dtype, shape, data_offsets: offsets } of entries.values()) {
      if (dataStart + offsets[1] > blob.size) throw refuse('is cut off');
      const stored = offsets[1] - offsets[0];
      const width = dtype === 'I8' ? 1 : FLOAT_TYPES.get(dtype)?.bytes;
      const needed = width ? shape.reduce((product, size) => product * size, width) : stored;
      if (stored < 0 || stored !== needed) throw refuse('is damaged');
      total += stored;
    }
    // The format lets no tensors overlap, or a small file could fill any memory.
    if (dataStart + total > blob.size) throw refuse('is damaged');
    return new SafetensorsFile(blob, dataStart, entries, name, header.__metadata__);
  }

  keys(): string[] {
    return [...this.entries].filter(([, { dtype }]) => FLOAT_TYPES.has(dtype)).map(([key]) => key);
  }

  has(key: string): boolean {
    return this.entries.has(key);
  }

  async read(key: string): Promise<StoredTensor> {
    const entry = this.entries.get(key);
    const type = entry && FLOAT_TYPES.get(entry.dtype);
    if (!entry || !type) throw noTensorError(this.name, key);
    return { shape: entry.shape, values: type.widen(await this.bytesOf(entry)) };
  }

  /** A tensor of 8-bit integers, as it is stored. */
  async readCodes(key: string): Promise<{ shape: number[]; codes: Int8Array }> {
    const entry = this.entries.get(key);
    if (entry?.dtype !== 'I8') throw brokenFileError(this.name, 'is damaged');
    return { shape: entry.shape, codes: new Int8Array(await this.bytesOf(entry)) };
  }

  async readAll(): Promise<StoredTensors> {
    const keys = [...this.entries.keys()];
    return Object.fromEntries(
      await Promise.all(keys.map(async (key) => [key, await this.read(key)])),
    );
  }

  private bytesOf({ data_offsets: [start, end] }: Entry): Promise<ArrayBuffer> {
    return this.blob.slice(this.dataStart + start, this.dataStart + end).arrayBuffer();
  }
}

export function writeSafetensors(
  tensors: Record<string, WrittenTensor>,
  metadata: Record<string, string> = {},
): Uint8Array<ArrayBuffer> {
  const header: Record<string, unknown> = { __metadata__: { format: 'pt', ...metadata } };
  let size = 0;
  for (const [key, { shape, values }] of Object.entries(tensors)) {
    const dtype = WRITTEN_TYPES[values.BYTES_PER_ELEMENT];
    header[key] = { dtype, shape, data_offsets: [size, (size += values.byteLength)] };
  }
  const json = new TextEncoder().encode(JSON.stringify(header));
  // Spaces pad the header, so that the data is aligned.
  let offset = 8 + Math.ceil(json.length / 8) * 8;
  const file = new Uint8Array(offset + size).fill(0x20, 8, offset);
  new DataView(file.buffer).setBigUint64(0, BigInt(offset - 8), true);
  file.set(json, 8);
  for (const { values } of Object.values(tensors)) {
    file.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), offset);
    offset += values.byteLength;
  }
  return file;
}
