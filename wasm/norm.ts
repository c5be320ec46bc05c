/** Dropout, residual and layer normalisation, a row at a time. An absent tensor's address is 0. */
import { dropped, rowKey } from './dropout';
import { at, firstLanes, loadPart, madd, storePart, sumLanes } from './simd';

/** `scratch` holds one row. */
export function addNorm(
  from: i32,
  to: i32,
  scratch: usize,
  x: usize,
  residual: usize,
  gain: usize,
  bias: usize,
  out: usize,
  normalised: usize,
  scales: usize,
  width: i32,
  epsilon: f32,
  rms: bool,
  seed: u32,
  threshold: i32,
): void {
  for (let row = from; row < to; row++) {
    const key = rowKey(seed, row);
    const origin = at(0, row * width);
    let sums = f32x4.splat(0);
    for (let i = 0; i < width; i += 4) {
      let sum = dropped(v128.load(at(x + origin, i)), key, i, threshold);
      if (residual) sum = f32x4.add(sum, v128.load(at(residual + origin, i)));
      v128.store(at(scratch, i), sum);
      sums = f32x4.add(sums, firstLanes(sum, width - i));
    }
    const mean = f32x4.splat(rms ? 0 : sumLanes(sums) / f32(width));

    let squares = f32x4.splat(0);
    for (let i = 0; i < width; i += 4) {
      const centred = firstLanes(f32x4.sub(v128.load(at(scratch, i)), mean), width - i);
      squares = f32x4.add(squares, f32x4.mul(centred, centred));
    }
    const scale: f32 = 1 / sqrt<f32>(sumLanes(squares) / f32(width) + epsilon);
    if (scales) store<f32>(at(scales, row), scale);

    const factor = f32x4.splat(scale);
    for (let i = 0; i < width; i += 4) {
      const unit = f32x4.mul(f32x4.sub(v128.load(at(scratch, i)), mean), factor);
      if (normalised) storePart(normalised + origin, i, width, unit);
      const shift = bias ? v128.load(at(bias, i)) : f32x4.splat(0);
      storePart(out + origin, i, width, madd(unit, v128.load(at(gain, i)), shift));
    }
  }
}

export function addNormGradient(
  from: i32,
  to: i32,
  _scratch: usize,
  dy: usize,
  normalised: usize,
  scales: usize,
  gain: usize,
  dSum: usize,
  dx: usize,
  width: i32,
  rms: bool,
  seed: u32,
  threshold: i32,
): void {
  for (let row = from; row < to; row++) {
    const origin = at(0, row * width);
    let sums = f32x4.splat(0);
    let products = sums;
    for (let i = 0; i < width; i += 4) {
      const slope = f32x4.mul(loadPart(dy + origin, i, width), loadPart(gain, i, width));
      sums = f32x4.add(sums, slope);
      products = f32x4.add(products, f32x4.mul(slope, loadPart(normalised + origin, i, width)));
    }
    const mean = f32x4.splat(rms ? 0 : sumLanes(sums) / f32(width));
    const meanProduct = f32x4.splat(sumLanes(products) / f32(width));
    const scale = v128.load32_splat(at(scales, row));
    const key = rowKey(seed, row);
    for (let i = 0; i < width; i += 4) {
      const slope = f32x4.mul(v128.load(at(dy + origin, i)), v128.load(at(gain, i)));
      const shared = madd(v128.load(at(normalised + origin, i)), meanProduct, mean);
      const gradient = f32x4.mul(f32x4.sub(slope, shared), scale);
      storePart(dSum + origin, i, width, gradient);
      if (dx) storePart(dx + origin, i, width, dropped(gradient, key, i, threshold));
    }
  }
}
