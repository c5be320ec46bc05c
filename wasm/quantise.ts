/**
 * Rows as integers, with one scale each: in bytes where the CPU multiplies whole bytes exactly, and
 * otherwise in 16 bits.
 */
import { rotate, rotatedSize } from './rotate';
import { ROUNDER, at, constant, rounded, scaleTo, sumLanes } from './simd';

const PROBE = memory.data<u8>([127, 255]);

/**
 * The relaxed dot product promises only 7 bits on one side, which changes too many labels. What
 * it does with the eighth is fixed for a machine: x86 with VNNI takes the byte as unsigned, Arm as
 * signed, and older x86 saturates, where it is little faster than 16 bits anyway.
 */
function probeBytes(): i32 {
  if (ASC_FEATURE_RELAXED_SIMD) {
    const weights = v128.load8_splat(PROBE);
    const activations = v128.load8_splat(PROBE, 1);
    return i32x4.extract_lane(
      i32x4.relaxed_dot_i8x16_i7x16_add_s(weights, activations, i32x4.splat(0)),
      0,
    );
  }
  return 0;
}

const UNSIGNED_BYTES = probeBytes() === 4 * 127 * 255;
export const IN_BYTES = UNSIGNED_BYTES || probeBytes() === 4 * 127 * -1;

/** What is added to activations, where they must not be negative. */
export const ACTIVATION_OFFSET = UNSIGNED_BYTES ? 128 : 0;

/** How many 32-bit words a quantised row of `size` values takes. @inline */
export function quantisedWords(size: i32): i32 {
  return rotatedSize(size) >> (IN_BYTES ? 2 : 1);
}

/** The largest integers whose dot product of this length still fits 32 bits. @inline */
export function shortLevels(length: i32): f32 {
  return min<f32>(floor<f32>(sqrt<f32>(2.1e9 / f32(length))), 32767);
}

/**
 * The largest integer in a quantised row of this rotated size. The precision benchmark sets
 * `ROUND_TO_BYTES`, so that any CPU shows the errors of the coarser rounding. @inline
 */
export function levelsOf(padded: i32): f32 {
  return IN_BYTES || ROUND_TO_BYTES ? f32(127) : shortLevels(padded);
}

/** Rotates a row into `buffer`, which may be `source`, and gives the scale that fills its levels. */
export function rotateRow(source: usize, size: i32, factors: usize, buffer: usize): f32 {
  return scaleTo(levelsOf(rotatedSize(size)), rotate(source, size, factors, buffer));
}

/** Scales and rounds a rotated row, and writes its words `step` bytes apart. */
export function quantiseRow(
  buffer: usize,
  padded: i32,
  scale: f32,
  isWeight: bool,
  target: usize,
  step: usize,
): void {
  const factor = f32x4.splat(scale);
  const rounder = constant(ROUNDER);
  const offset = i8x16.splat(isWeight ? 0 : i8(ACTIVATION_OFFSET));
  const end = at(buffer, padded);
  for (let p = buffer; p < end; p += IN_BYTES ? 64 : 32) {
    let words = toShorts(p, factor, rounder);
    if (IN_BYTES) {
      words = i8x16.add(i8x16.narrow_i16x8_s(words, toShorts(p + 32, factor, rounder)), offset);
    }
    v128.store32_lane(target, words, 0);
    v128.store32_lane(target + step, words, 1);
    v128.store32_lane(target + 2 * step, words, 2);
    v128.store32_lane(target + 3 * step, words, 3);
    target += 4 * step;
  }
}

/** Eight consecutive floats as 16-bit integers. @inline */
function toShorts(source: usize, factor: v128, rounder: v128): v128 {
  return i16x8.narrow_i32x4_s(
    rounded(v128.load(source), factor, rounder),
    rounded(v128.load(source, 16), factor, rounder),
  );
}

/** What `ACTIVATION_OFFSET` adds to a product with this row of weights. */
export function offsetSum(row: usize, padded: i32, step: usize): i32 {
  if (ACTIVATION_OFFSET === 0) return 0;
  let sums = i32x4.splat(0);
  for (let i = 0; i < padded; i += 4) sums = i32x4.add(sums, loadWeights(row, i, step));
  return ACTIVATION_OFFSET * i32(sumLanes(f32x4.convert_i32x4_s(sums)));
}

/** Values `index` to `index + 3` of a weight row whose words are `step` bytes apart. @inline */
export function loadWeights(row: usize, index: i32, step: usize): v128 {
  if (IN_BYTES) {
    const word = v128.load32_zero(row + usize(index >> 2) * step);
    return i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(word));
  }
  const first = row + usize(index >> 1) * step;
  return i32x4.extend_low_i16x8_s(v128.load32_lane(first + step, v128.load32_zero(first), 1));
}
