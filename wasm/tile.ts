/**
 * The inner loop of every matrix product. Operands are read in 32-bit words: one float, two 16-bit
 * integers or four 8-bit ones, consecutive along the depth. So one loop serves all three, and only
 * the instruction that multiplies a word differs.
 *
 * The depth loop is not unrolled: V8 would hoist the loads and spill the sums.
 */
import { at, madd } from './simd';

export const FLOATS = 0;
export const SHORTS = 1;
/** Only in the relaxed build: see `quantise.ts`. */
export const BYTES = 2;

/** The columns of a tile. */
export const PANEL = 8;

/** The columns of `wideRow`. */
export const WIDE = 4 * PANEL;

/** @inline */
function multiplyAdd(kind: i32, a: v128, b: v128, sum: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) {
    if (kind === BYTES) return i32x4.relaxed_dot_i8x16_i7x16_add_s(b, a, sum);
  }
  return kind === FLOATS ? madd(a, b, sum) : i32x4.add(sum, i32x4.dot_i16x8_s(a, b));
}

/**
 * Writes 8 columns of `a · b` to `c`, for 4 rows or, if `tall`, for 6. A tall tile fills all 15
 * registers, so it needs a multiply-add in one instruction, and its rows are consecutive words.
 * `second` to `fourth` are those rows' distances from `a`. Distances are in bytes. @inline
 */
export function tile(
  kind: i32,
  tall: bool,
  a: usize,
  second: usize,
  third: usize,
  fourth: usize,
  aStep: usize,
  b: usize,
  bStep: usize,
  depth: i32,
  c: usize,
  cStride: usize,
): void {
  const zero = i32x4.splat(0);
  // prettier-ignore
  let left0 = zero, left1 = zero, left2 = zero, left3 = zero, left4 = zero, left5 = zero;
  // prettier-ignore
  let right0 = zero, right1 = zero, right2 = zero, right3 = zero, right4 = zero, right5 = zero;
  const end = b + usize(depth) * bStep;
  do {
    const left = v128.load(b);
    const right = v128.load(b, 16);
    let word = v128.load32_splat(a);
    left0 = multiplyAdd(kind, word, left, left0);
    right0 = multiplyAdd(kind, word, right, right0);
    word = tall ? v128.load32_splat(a, 4) : v128.load32_splat(a + second);
    left1 = multiplyAdd(kind, word, left, left1);
    right1 = multiplyAdd(kind, word, right, right1);
    word = tall ? v128.load32_splat(a, 8) : v128.load32_splat(a + third);
    left2 = multiplyAdd(kind, word, left, left2);
    right2 = multiplyAdd(kind, word, right, right2);
    word = tall ? v128.load32_splat(a, 12) : v128.load32_splat(a + fourth);
    left3 = multiplyAdd(kind, word, left, left3);
    right3 = multiplyAdd(kind, word, right, right3);
    if (tall) {
      word = v128.load32_splat(a, 16);
      left4 = multiplyAdd(kind, word, left, left4);
      right4 = multiplyAdd(kind, word, right, right4);
      word = v128.load32_splat(a, 20);
      left5 = multiplyAdd(kind, word, left, left5);
      right5 = multiplyAdd(kind, word, right, right5);
    }
    a += aStep;
    b += bStep;
  } while (b !== end);
  storeRow(c, left0, right0);
  storeRow(c + cStride, left1, right1);
  storeRow(c + 2 * cStride, left2, right2);
  storeRow(c + 3 * cStride, left3, right3);
  if (tall) {
    storeRow(c + 4 * cStride, left4, right4);
    storeRow(c + 5 * cStride, left5, right5);
  }
}

/** One row of `a` against four consecutive panels of `b`, summed in the order of a tile. @inline */
export function wideRow(kind: i32, a: usize, aStep: usize, b: usize, depth: i32, c: usize): void {
  const zero = i32x4.splat(0);
  // prettier-ignore
  let left0 = zero, left1 = zero, left2 = zero, left3 = zero;
  // prettier-ignore
  let right0 = zero, right1 = zero, right2 = zero, right3 = zero;
  const panel = at(0, depth * PANEL);
  for (const end = b + panel; b < end; a += aStep, b += PANEL * 4) {
    const word = v128.load32_splat(a);
    left0 = multiplyAdd(kind, word, v128.load(b), left0);
    right0 = multiplyAdd(kind, word, v128.load(b, 16), right0);
    left1 = multiplyAdd(kind, word, v128.load(b + panel), left1);
    right1 = multiplyAdd(kind, word, v128.load(b + panel, 16), right1);
    left2 = multiplyAdd(kind, word, v128.load(b + 2 * panel), left2);
    right2 = multiplyAdd(kind, word, v128.load(b + 2 * panel, 16), right2);
    left3 = multiplyAdd(kind, word, v128.load(b + 3 * panel), left3);
    right3 = multiplyAdd(kind, word, v128.load(b + 3 * panel, 16), right3);
  }
  storeRow(c, left0, right0);
  storeRow(at(c, PANEL), left1, right1);
  storeRow(at(c, 2 * PANEL), left2, right2);
  storeRow(at(c, 3 * PANEL), left3, right3);
}

/** @inline */
function storeRow(row: usize, left: v128, right: v128): void {
  v128.store(row, left);
  v128.store(row, right, 16);
}

/**
 * `c = a · b` in floats or, with `shorts`, in 16-bit integers with 32-bit sums. Strides and the
 * depth count words. `b` is row-major; it and `c` have room for whole tiles.
 */
export function multiply(
  shorts: bool,
  a: usize,
  aStride: i32,
  aStep: i32,
  b: usize,
  bStride: i32,
  c: usize,
  cStride: i32,
  rows: i32,
  columns: i32,
  depth: i32,
): void {
  const step = at(0, aStep);
  const bStep = at(0, bStride);
  const aRow = at(0, aStride);
  const cRow = at(0, cStride);
  for (let column = 0; column < columns; column += PANEL) {
    const panel = at(b, column);
    let first = a;
    let out = at(c, column);
    let second = aRow;
    let third = 2 * aRow;
    let fourth = 3 * aRow;
    for (let left = rows; left > 0; left -= 4, first += 4 * aRow, out += 4 * cRow) {
      if (left < 4) {
        // A tile that overhangs `a` reads its last row again.
        fourth = usize(left - 1) * aRow;
        third = min(third, fourth);
        second = min(second, fourth);
      }
      if (shorts)
        tile(SHORTS, false, first, second, third, fourth, step, panel, bStep, depth, out, cRow);
      else tile(FLOATS, false, first, second, third, fourth, step, panel, bStep, depth, out, cRow);
    }
  }
}
