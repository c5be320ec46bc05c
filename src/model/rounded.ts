/**
 * Weights stored in 8 bits, as a kit holds them. Each run of 32 values of a matrix shares one
 * scale, and reading widens them again, so every back end and precision can use them.
 */
import { z } from 'zod';
import type { Bytes } from '../data/table.ts';
import { UserError } from '../errors.ts';
import { jsonBytes, parseJson } from '../json.ts';
import { SafetensorsFile, writeSafetensors, type WrittenTensor } from './safetensors.ts';
import { brokenFileError, type TensorFile } from './tensor-file.ts';

/** Not the usual name, under which Transformers would read the integers as weights. */
export const ROUNDED_FILE = 'rounded.safetensors';
export const ROUNDED_INDEX = 'rounded.json';

const FORMAT_VERSION = 1;
const BLOCK = 32;
const LEVELS = 127;
const SCALES = '.scales';
/** A matrix with fewer rows, such as a head or the token types, is small and bears on every answer. */
const LEAST_ROWS = 32;

/** By SHA-256, the weights that keep the precision rule when so stored. docs/kit.md has the figures. */
const PASSED = new Set([
  // sentence-transformers/all-MiniLM-L6-v2
  '53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db',
]);

const roundedIndex = z.object({
  formatVersion: z.int().min(1),
  /** The hash of the weights that were rounded, by which trained models know their base. */
  source: z.hash('sha256'),
  /** That of the rounded file itself. */
  sha256: z.hash('sha256'),
});

export type RoundedIndex = z.output<typeof roundedIndex>;

export function bearsRounding(hash: string): boolean {
  return PASSED.has(hash);
}

export function readRoundedIndex(text: string, model: string): RoundedIndex {
  const json = parseJson(text);
  if (Number((json as Partial<RoundedIndex> | undefined)?.formatVersion) > FORMAT_VERSION) {
    throw new UserError(`${model} was stored by a newer Bedside; update Bedside to open it.`);
  }
  const index = roundedIndex.safeParse(json).data;
  if (index) return index;
  throw brokenFileError(`${ROUNDED_INDEX} of ${model}`, 'is damaged');
}

export function writeRoundedIndex(source: string, sha256: string): Uint8Array<ArrayBuffer> {
  return jsonBytes({ formatVersion: FORMAT_VERSION, source, sha256 } satisfies RoundedIndex);
}

/** @param advance Is told the share of tensors that are done. */
export async function roundWeights(
  weights: TensorFile,
  advance: (fraction: number) => Promise<void>,
): Promise<Uint8Array<ArrayBuffer>> {
  const keys = weights.keys();
  const tensors: Record<string, WrittenTensor> = {};
  for (const [i, key] of keys.entries()) {
    await advance(i / keys.length);
    const { shape, values } = await weights.read(key);
    if (shape.length === 2 && shape[0] >= LEAST_ROWS) {
      const { codes, scales } = round(values);
      tensors[key] = { shape, values: codes };
      tensors[key + SCALES] = { shape: [scales.length], values: scales };
    } else tensors[key] = { shape, values };
  }
  return writeSafetensors(tensors);
}

/** The scales are BF16: the upper halves of floats, rounded up so that no code overflows. */
function round(values: Float32Array): { codes: Int8Array; scales: Uint16Array } {
  const codes = new Int8Array(values.length);
  const scales = new Uint16Array(Math.ceil(values.length / BLOCK));
  const scale = new Float32Array(1);
  const bits = new Uint32Array(scale.buffer);
  for (let start = 0; start < values.length; start += BLOCK) {
    const end = Math.min(values.length, start + BLOCK);
    let largest = 0;
    for (let i = start; i < end; i++) largest = Math.max(largest, Math.abs(values[i]));
    scale[0] = largest / LEVELS;
    bits[0] = (bits[0] + 0xffff) & 0xffff0000;
    scales[start / BLOCK] = bits[0] >>> 16;
    const factor = scale[0] === 0 ? 0 : 1 / scale[0];
    for (let i = start; i < end; i++) codes[i] = Math.round(values[i] * factor);
  }
  return { codes, scales };
}

export async function openRounded(bytes: Bytes, name: string): Promise<TensorFile> {
  const file = await SafetensorsFile.open(bytes, name);
  return {
    name,
    rounded: true,
    keys: () =>
      file.keys().map((key) => (key.endsWith(SCALES) ? key.slice(0, -SCALES.length) : key)),
    has: (key) => file.has(key),
    async read(key) {
      if (!file.has(key + SCALES)) return file.read(key);
      const [{ shape, codes }, { values: scales }] = await Promise.all([
        file.readCodes(key),
        file.read(key + SCALES),
      ]);
      if (scales.length !== Math.ceil(codes.length / BLOCK)) {
        throw brokenFileError(name, 'is damaged');
      }
      const values = new Float32Array(codes.length);
      for (let block = 0, i = 0; block < scales.length; block++) {
        const end = Math.min(codes.length, i + BLOCK);
        for (; i < end; i++) values[i] = codes[i] * scales[block];
      }
      return { shape, values };
    },
  };
}
