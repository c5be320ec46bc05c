/**
 * Vector helpers. A comment that ends in `@inline` becomes AssemblyScript's decorator at build time:
 * written as a decorator, it would keep the formatter and the linter from reading these files.
 */

/** `a * b + c`, in one instruction where the build allows it. @inline */
export function madd(a: v128, b: v128, c: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f32x4.relaxed_madd(a, b, c);
  return f32x4.add(f32x4.mul(a, b), c);
}

/** The address of element `index` in an array of 32-bit values. @inline */
export function at(array: usize, index: i32): usize {
  return array + (usize(index) << 2);
}

/** `multiple` is a power of two. @inline */
export function roundUp(size: i32, multiple: i32): i32 {
  return (size + multiple - 1) & -multiple;
}

const LANE_MASKS = memory.data<i32>([-1, -1, -1, -1, 0, 0, 0, 0]);

/** Zeroes every lane from `count` on. @inline */
export function firstLanes(values: v128, count: i32): v128 {
  if (count >= 4) return values;
  // A load stays behind the branch, where the optimiser would compute a mask in every iteration.
  return v128.and(values, v128.load(at(LANE_MASKS, 4 - max(count, 0))));
}

/** Elements `index` to `index + 3`, as zeros from `size` on. The heap ends in slack. @inline */
export function loadPart(array: usize, index: i32, size: i32): v128 {
  return firstLanes(v128.load(at(array, index)), size - index);
}

/** Writes elements `index` to `index + 3`, but none from `size` on. @inline */
export function storePart(array: usize, index: i32, size: i32, values: v128): void {
  if (size - index >= 4) v128.store(at(array, index), values);
  else storeTail(at(array, index), size - index, values);
}

/** @inline */
function storeTail(target: usize, count: i32, values: v128): void {
  if (count > 0) v128.store32_lane(target, values, 0);
  if (count > 1) v128.store32_lane(target, values, 1, 4);
  if (count > 2) v128.store32_lane(target, values, 2, 8);
}

/** @inline */
export function sumLanes(values: v128): f32 {
  const pairs = f32x4.add(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function dot(a: usize, b: usize, size: i32): f32 {
  let sums = f32x4.splat(0);
  for (let i = 0; i < size; i += 4) sums = madd(loadPart(a, i, size), loadPart(b, i, size), sums);
  return sumLanes(sums);
}

/** The larger magnitudes. Compared as integers, NaN wins, where `pmax` would drop it. @inline */
export function larger(a: v128, b: v128): v128 {
  return i32x4.max_u(a, b);
}

/** The largest lane of what `larger` gave. @inline */
export function largestLane(peaks: v128): f32 {
  const pairs = larger(peaks, f32x4.shuffle(peaks, peaks, 2, 3, 0, 1));
  return max(f32x4.extract_lane(pairs, 0), f32x4.extract_lane(pairs, 1));
}

/**
 * Entry `index` of a static table, in every lane. Hot loops take their constants this way: V8 builds
 * a vector literal afresh in every iteration, at three instructions where this is one load. It
 * never moves a load out of a loop, so the hottest loops take theirs beforehand. @inline
 */
export function constant(table: usize, index: i32 = 0): v128 {
  return v128.load32_splat(at(table, index));
}

/** Adding 1.5 × 2²³ rounds a small float to an integer, which then sits in the low bits. */
export const ROUNDER = memory.data<f32>([12582912]);

/** `round(values * scale)` as 32-bit integers. `rounder` is `ROUNDER` in every lane. @inline */
export function rounded(values: v128, scale: v128, rounder: v128): v128 {
  return i32x4.sub(madd(values, scale, rounder), rounder);
}

/** The low 16 bits of each lane of `low` and of `high`, side by side. @inline */
export function pairUp(low: v128, high: v128): v128 {
  return i16x8.shuffle(low, i32x4.shl(high, 16), 0, 9, 2, 11, 4, 13, 6, 15);
}

/** The factor that takes `largest` to `levels`, and is finite for a row of zeros. @inline */
export function scaleTo(levels: f32, largest: f32): f32 {
  return levels / max<f32>(largest, 1e-30);
}

export const LOG2_E: f32 = 1.4426950408889634;

/** By Horner's rule, from a table of 6 coefficients with the highest power first. @inline */
export function polynomial(x: v128, table: usize): v128 {
  let sum = madd(constant(table, 0), x, constant(table, 1));
  sum = madd(madd(sum, x, constant(table, 2)), x, constant(table, 3));
  return madd(madd(sum, x, constant(table, 4)), x, constant(table, 5));
}

// Minimax fits of 2ˣ between −½ and ½: within 1e-7, and within 0.2%.
const POWER = memory.data<f32>([
  0.001327649, 0.009675551, 0.05550713, 0.2402212, 0.69314697, 1.0000001,
]);
export const ROUGH_POWER = memory.data<f32>([0.23842894, 0.70344801, 1.00044314]);
/** Keeps later products clear of subnormal numbers, which are slow. */
export const LOWEST_EXPONENT = memory.data<f32>([-60]);

/** 2 to the power `x`. @inline */
export function exp2(x: v128, rough: bool): v128 {
  const lowest = constant(LOWEST_EXPONENT);
  const rounder = constant(ROUNDER);
  if (rough) {
    const table = ROUGH_POWER;
    return roughExp2(
      x,
      lowest,
      rounder,
      constant(table, 0),
      constant(table, 1),
      constant(table, 2),
    );
  }
  const clamped = f32x4.pmax(x, lowest);
  return timesWholePower(polynomial(fractionOf(clamped, rounder), POWER), clamped, rounder);
}

/** The rough `exp2`, given its constants. @inline */
export function roughExp2(x: v128, lowest: v128, rounder: v128, a: v128, b: v128, c: v128): v128 {
  const clamped = f32x4.pmax(x, lowest);
  const part = fractionOf(clamped, rounder);
  return timesWholePower(madd(madd(a, part, b), part, c), clamped, rounder);
}

/** `x - round(x)`. @inline */
function fractionOf(x: v128, rounder: v128): v128 {
  return f32x4.sub(x, f32x4.sub(f32x4.add(x, rounder), rounder));
}

/** `values * 2 ** round(x)`. @inline */
function timesWholePower(values: v128, x: v128, rounder: v128): v128 {
  return i32x4.add(values, i32x4.shl(f32x4.add(x, rounder), 23));
}
