/**
 * One head's queries, keys or values, laid out for `multiply`: as floats or, with `shorts`, as
 * 16-bit integers under one scale, which multiply twice as fast and are good to about 12 bits.
 */
import { copyRows, transpose } from './copy';
import {
  ROUNDER,
  at,
  constant,
  loadPart,
  madd,
  larger,
  largestLane,
  pairUp,
  roundUp,
  rounded,
  scaleTo,
} from './simd';
import { PANEL } from './tile';

/** How many words `count` values take along the depth. @inline */
export function depthWords(shorts: bool, count: i32): i32 {
  return shorts ? (count + 1) >> 1 : count;
}

/** The words from one row of `byRows` to the next. @inline */
export function rowWords(shorts: bool, columns: i32): i32 {
  return depthWords(shorts, roundUp(columns, PANEL));
}

/** The factor that takes a block's largest magnitude to `levels`, or 1 for floats. */
export function scaleOf(
  shorts: bool,
  source: usize,
  stride: i32,
  rows: i32,
  columns: i32,
  levels: f32,
): f32 {
  if (!shorts) return 1;
  let even = f32x4.splat(0);
  let odd = even;
  for (let row = 0; row < rows; row++) {
    const values = at(source, row * stride);
    for (let i = 0; i < columns; i += 8) {
      even = larger(even, f32x4.abs(loadPart(values, i, columns)));
      odd = larger(odd, f32x4.abs(loadPart(values, i + 4, columns)));
    }
  }
  return scaleTo(levels, largestLane(larger(even, odd)));
}

/** For a product whose depth runs along each row: [rows, rowWords]. */
export function byRows(
  shorts: bool,
  source: usize,
  stride: i32,
  rows: i32,
  columns: i32,
  scale: f32,
  target: usize,
): void {
  const words = rowWords(shorts, columns);
  if (!shorts) return copyRows(source, stride, target, words, rows, columns);
  const factor = f32x4.splat(scale);
  const rounder = constant(ROUNDER);
  for (let row = 0; row < rows; row++) {
    const values = at(source, row * stride);
    const out = at(target, row * words);
    for (let i = 0; i < columns; i += 8) {
      const low = rounded(loadPart(values, i, columns), factor, rounder);
      const high = rounded(loadPart(values, i + 4, columns), factor, rounder);
      v128.store(at(out, i >> 1), i16x8.narrow_i32x4_s(low, high));
    }
  }
}

/** The transpose of `byRows`, [rowWords, width], with zeros after the last of `rows`. */
export function byColumns(
  shorts: bool,
  source: usize,
  stride: i32,
  rows: i32,
  columns: i32,
  scale: f32,
  buffer: usize,
  target: usize,
  width: i32,
): void {
  const words = rowWords(shorts, columns);
  byRows(shorts, source, stride, rows, columns, scale, buffer);
  if (rows < width) memory.fill(at(buffer, rows * words), 0, at(0, (width - rows) * words));
  transpose(buffer, words, target, width, width, words);
}

/** For a product whose depth runs down the rows: [depthWords(rows), columns in whole panels]. */
export function byDepth(
  shorts: bool,
  source: usize,
  stride: i32,
  rows: i32,
  columns: i32,
  scale: f32,
  target: usize,
): void {
  const padded = roundUp(columns, PANEL);
  if (!shorts) return copyRows(source, stride, target, padded, rows, columns);
  const factor = f32x4.splat(scale);
  const rounder = constant(ROUNDER);
  for (let row = 0; row < rows; row += 2) {
    const first = at(source, row * stride);
    const second = at(source, min(row + 1, rows - 1) * stride);
    const secondFactor = row + 1 < rows ? factor : f32x4.splat(0);
    const out = at(target, (row >> 1) * padded);
    for (let i = 0; i < padded; i += 4) {
      const low = madd(loadPart(first, i, columns), factor, rounder);
      v128.store(
        at(out, i),
        pairUp(low, madd(loadPart(second, i, columns), secondFactor, rounder)),
      );
    }
  }
}

/** Four of a product's sums, as floats. @inline */
export function loadSums(shorts: bool, source: usize): v128 {
  const sums = v128.load(source);
  return shorts ? f32x4.convert_i32x4_s(sums) : sums;
}
