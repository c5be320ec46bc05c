import { at, madd, storePart } from './simd';

/** Rotary positions for the first `heads` heads of each row. `direction` is 1, or -1 to turn back. */
export function rotary(
  from: i32,
  to: i32,
  _scratch: usize,
  x: usize,
  turns: usize,
  out: usize,
  width: i32,
  heads: i32,
  size: i32,
  direction: f32,
): void {
  const half = size >> 1;
  const sign = f32x4.splat(direction);
  for (let row = from; row < to; row++) {
    const angles = at(turns, row * size);
    let origin = at(0, row * width);
    for (let head = 0; head < heads; head++, origin = at(origin, size)) {
      for (let i = 0; i < half; i += 4) {
        const cosine = v128.load(at(angles, i));
        const sine = f32x4.mul(v128.load(at(angles, half + i)), sign);
        const first = v128.load(at(x + origin, i));
        const second = v128.load(at(x + origin, half + i));
        storePart(out + origin, i, half, madd(first, cosine, f32x4.neg(f32x4.mul(second, sine))));
        storePart(at(out + origin, half), i, half, madd(second, cosine, f32x4.mul(first, sine)));
      }
    }
    memory.copy(out + origin, x + origin, at(0, width - heads * size));
  }
}
