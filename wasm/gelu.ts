import { LOG2_E, at, exp2, madd, storePart } from './simd';

/** Φ(−size) for size ≥ 0, within 1e-6: the logarithm of the tail is nearly a polynomial. @inline */
function normalTail(size: v128, rough: bool): v128 {
  let log = madd(size, f32x4.splat(-0.000500266529), f32x4.splat(0.00728242706));
  log = madd(size, log, f32x4.splat(-0.0523433611));
  log = madd(size, log, f32x4.splat(-0.459413951));
  log = madd(size, log, f32x4.splat(-1.1510521));
  return exp2(madd(size, log, f32x4.splat(-1.00000185)), rough);
}

/** `x · Φ(x)`. @inline */
export function geluOf(x: v128, rough: bool): v128 {
  const size = f32x4.abs(x);
  return f32x4.sub(f32x4.pmax(x, f32x4.splat(0)), f32x4.mul(size, normalTail(size, rough)));
}

export function gelu(from: i32, to: i32, _scratch: usize, x: usize, out: usize): void {
  for (let i = from; i < to; i += 4) storePart(out, i, to, geluOf(v128.load(at(x, i)), false));
}

export function geluGradient(
  from: i32,
  to: i32,
  _scratch: usize,
  dy: usize,
  x: usize,
  dx: usize,
): void {
  const half = f32x4.splat(0.5);
  for (let i = from; i < to; i += 4) {
    const value = v128.load(at(x, i));
    const size = f32x4.abs(value);
    // The constant is log₂ of 1/√(2π).
    const exponent = madd(
      f32x4.mul(size, size),
      f32x4.splat(-0.5 * LOG2_E),
      f32x4.splat(-1.32574806),
    );
    // The slope, Φ(x) + x·φ(x), is odd about one half.
    const excess = madd(size, exp2(exponent, false), f32x4.sub(half, normalTail(size, false)));
    const slope = f32x4.add(half, v128.xor(excess, v128.and(value, f32x4.splat(-0.0))));
    storePart(dx, i, to, f32x4.mul(slope, v128.load(at(dy, i))));
  }
}
