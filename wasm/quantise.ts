/**
 * Rows as integers, with one scale each. The relaxed build has an 8-bit instruction, which takes
 * one side in 7 bits. That side is the activations: their rounding errors differ from token to
 * token and average out, where a weight's do not. The plain build multiplies in 16 bits.
 */
import { rotate, rotatedSize } from './rotate';
import { at, rounded, scaleTo } from './simd';

/** What is added to activations, so that they are not negative. */
export const ACTIVATION_OFFSET = ASC_FEATURE_RELAXED_SIMD ? 64 : 0;

/** How many 32-bit words a quantised row of `size` values takes. @inline */
export function quantisedWords(size: i32): i32 {
  return rotatedSize(size) >> (ASC_FEATURE_RELAXED_SIMD ? 2 : 1);
}

/** The largest integers whose dot product of this length still fits 32 bits. @inline */
export function shortLevels(length: i32): f32 {
  return min<f32>(floor<f32>(sqrt<f32>(2.1e9 / f32(length))), 32767);
}

/**
 * Rotates and quantises a row, writes its words `step` bytes apart, and gives the value of one unit.
 * `buffer` has room for the rotated row, and may be `source`.
 */
export function quantiseRow(
  source: usize,
  size: i32,
  isWeight: bool,
  buffer: usize,
  target: usize,
  step: usize,
): f32 {
  const padded = rotatedSize(size);
  const levels = ASC_FEATURE_RELAXED_SIMD ? f32(isWeight ? 127 : 63) : shortLevels(padded);
  const scale = scaleTo(levels, rotate(source, size, buffer));
  const factor = f32x4.splat(scale);
  const offset = i8x16.splat(isWeight ? 0 : i8(ACTIVATION_OFFSET));
  const end = at(buffer, padded);
  for (let p = buffer; p < end; p += ASC_FEATURE_RELAXED_SIMD ? 64 : 32) {
    let words = toShorts(p, factor);
    if (ASC_FEATURE_RELAXED_SIMD) {
      words = i8x16.add(i8x16.narrow_i16x8_s(words, toShorts(p + 32, factor)), offset);
    }
    v128.store32_lane(target, words, 0);
    v128.store32_lane(target + step, words, 1);
    v128.store32_lane(target + 2 * step, words, 2);
    v128.store32_lane(target + 3 * step, words, 3);
    target += 4 * step;
  }
  return 1 / scale;
}

/** Eight consecutive floats as 16-bit integers. @inline */
export function toShorts(source: usize, factor: v128): v128 {
  return i16x8.narrow_i32x4_s(
    rounded(v128.load(source), factor),
    rounded(v128.load(source, 16), factor),
  );
}

/** Values `index` to `index + 3` of a weight row whose words are `step` bytes apart. @inline */
export function loadWeights(row: usize, index: i32, step: usize): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) {
    const word = v128.load32_zero(row + usize(index >> 2) * step);
    return i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(word));
  }
  const first = row + usize(index >> 1) * step;
  return i32x4.extend_low_i16x8_s(v128.load32_lane(first + step, v128.load32_zero(first), 1));
}
