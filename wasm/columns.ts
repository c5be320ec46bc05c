/** A gain and a shift for each column, and the sums that are their gradients. */
import { at, madd, storePart } from './simd';

/** `shift` may be 0. */
export function scaleColumns(
  from: i32,
  to: i32,
  _scratch: usize,
  x: usize,
  gain: usize,
  shift: usize,
  out: usize,
  width: i32,
): void {
  for (let row = from; row < to; row++) {
    const origin = at(0, row * width);
    for (let i = 0; i < width; i += 4) {
      const base = shift ? v128.load(at(shift, i)) : f32x4.splat(0);
      const value = madd(v128.load(at(x + origin, i)), v128.load(at(gain, i)), base);
      storePart(out + origin, i, width, value);
    }
  }
}

/** A task owns columns `from` to `to`. `factors` may be 0. */
export function sumRows(
  from: i32,
  to: i32,
  _scratch: usize,
  x: usize,
  factors: usize,
  out: usize,
  rows: i32,
  width: i32,
): void {
  memory.fill(at(out, from), 0, at(0, to - from));
  for (let row = 0; row < rows; row++) {
    const origin = at(0, row * width);
    for (let i = from; i < to; i += 4) {
      let term = v128.load(at(x + origin, i));
      if (factors) term = f32x4.mul(term, v128.load(at(factors + origin, i)));
      storePart(out, i, to, f32x4.add(term, v128.load(at(out, i))));
    }
  }
}
