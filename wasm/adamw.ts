import { at, loadPart, madd, storePart, sumLanes } from './simd';

export function squaredNorm(values: usize, size: i32): f64 {
  let total: f64 = 0;
  // Short runs in f32, summed in f64, stay accurate over millions of parameters.
  for (let run = 0; run < size; run += 1024) {
    let sums = f32x4.splat(0);
    for (let i = run, end = min(size, run + 1024); i < end; i += 4) {
      const part = loadPart(values, i, size);
      sums = madd(part, part, sums);
    }
    total += sumLanes(sums);
  }
  return total;
}

/** `stepSize` and `rootCorrection` carry the bias corrections of the two moments. */
export function adamW(
  from: i32,
  to: i32,
  _scratch: usize,
  values: usize,
  gradients: usize,
  means: usize,
  squares: usize,
  clip: f32,
  beta1: f64,
  beta2: f64,
  epsilon: f32,
  shrink: f32,
  stepSize: f32,
  rootCorrection: f32,
): void {
  for (let i = from; i < to; i += 4) {
    const gradient = f32x4.mul(v128.load(at(gradients, i)), f32x4.splat(clip));
    const mean = blend(v128.load(at(means, i)), gradient, beta1);
    const square = blend(v128.load(at(squares, i)), f32x4.mul(gradient, gradient), beta2);
    const spread = madd(f32x4.sqrt(square), f32x4.splat(1 / rootCorrection), f32x4.splat(epsilon));
    const decayed = f32x4.mul(v128.load(at(values, i)), f32x4.splat(shrink));
    storePart(values, i, to, madd(f32x4.div(mean, spread), f32x4.splat(-stepSize), decayed));
    storePart(means, i, to, mean);
    storePart(squares, i, to, square);
  }
}

/** @inline */
function blend(average: v128, latest: v128, beta: f64): v128 {
  return madd(average, f32x4.splat(f32(beta)), f32x4.mul(latest, f32x4.splat(f32(1 - beta))));
}
