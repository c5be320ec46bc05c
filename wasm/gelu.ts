import { constant, exp2, madd, polynomial } from './simd';

/** A minimax fit of log₂ Φ(−x) for x ≥ 0, which gives the tail itself within 1e-6. */
const LOG_TAIL = memory.data<f32>([
  -0.0005002665, 0.007282427, -0.05234336, -0.45941395, -1.1510521, -1.0000019,
]);
/** log₂ φ(x) is the first times x², plus the second. */
const LOG_DENSITY = memory.data<f32>([-0.72134752, -1.32574806]);

/**
 * Φ(x) for x ≤ 0 is about the eighth power of the cubic with these four coefficients, down to the
 * fifth number. GELU is then within 2e-4.
 */
export const ROUGH_GELU = memory.data<f32>([
  -0.00534981, -0.04056396, 0.08664956, 0.91621155, -7.55,
]);

/** @inline */
function normalTail(size: v128): v128 {
  return exp2(polynomial(size, LOG_TAIL), false);
}

/** `x · Φ(x)`. @inline */
export function geluOf(x: v128): v128 {
  const size = f32x4.abs(x);
  return f32x4.sub(f32x4.pmax(x, f32x4.splat(0)), f32x4.mul(size, normalTail(size)));
}

/** `geluOf` in half the instructions, given the entries of `ROUGH_GELU`. @inline */
export function roughGelu(x: v128, a: v128, b: v128, c: v128, d: v128, lowest: v128): v128 {
  const zero = f32x4.splat(0);
  const below = f32x4.pmax(f32x4.pmin(x, f32x4.sub(zero, x)), lowest);
  const root = madd(madd(madd(a, below, b), below, c), below, d);
  const square = f32x4.mul(root, root);
  const fourth = f32x4.mul(square, square);
  return madd(f32x4.mul(below, fourth), fourth, f32x4.pmax(x, zero));
}

/** @inline */
export function geluSlope(x: v128): v128 {
  const half = f32x4.splat(0.5);
  const size = f32x4.abs(x);
  const exponent = madd(f32x4.mul(size, size), constant(LOG_DENSITY, 0), constant(LOG_DENSITY, 1));
  // The slope, Φ(x) + x·φ(x), is odd about one half.
  const excess = madd(size, exp2(exponent, false), f32x4.sub(half, normalTail(size)));
  return f32x4.add(half, v128.xor(excess, v128.xor(x, size)));
}
