import { mix } from '../random.ts';

/** A mask that is never stored: every kernel derives it from the seed, the row and the column. */
export interface Dropout {
  /** The share of elements that become 0. The rest are divided by `1 - rate`. */
  readonly rate: number;
  /** 32 bits. */
  readonly seed: number;
}

/** An element is dropped when its 24-bit hash is below this. */
export function dropoutThreshold(rate: number): number {
  return Math.floor(rate * 2 ** 24);
}

/** The definition of the mask, which the WASM and WGSL kernels follow bit for bit. */
export function isKept({ rate, seed }: Dropout, row: number, column: number): boolean {
  let bits = (mix(seed + Math.imul(row, 0x85ebca6b)) + Math.imul(column, 0x9e3779b9)) | 0;
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return bits >>> 8 >= dropoutThreshold(rate);
}
