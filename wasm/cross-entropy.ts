import { LOG2_E, at, exp2, firstLanes, storePart, sumLanes } from './simd';

/** `exp(logits - shift)` for four classes. @inline */
function shiftedExp(logits: usize, index: i32, shift: f32): v128 {
  const exponent = f32x4.sub(v128.load(at(logits, index)), f32x4.splat(shift));
  return exp2(f32x4.mul(exponent, f32x4.splat(LOG2_E)), false);
}

export function crossEntropy(
  from: i32,
  to: i32,
  _scratch: usize,
  logits: usize,
  labels: usize,
  losses: usize,
  classes: i32,
): void {
  for (let row = from; row < to; row++) {
    const values = at(logits, row * classes);
    let peak = load<f32>(values);
    for (let i = 1; i < classes; i++) peak = max(peak, load<f32>(at(values, i)));
    let sums = f32x4.splat(0);
    for (let i = 0; i < classes; i += 4) {
      sums = f32x4.add(sums, firstLanes(shiftedExp(values, i, peak), classes - i));
    }
    const correct = load<f32>(at(values, load<i32>(at(labels, row))));
    store<f32>(at(losses, row), Mathf.log(sumLanes(sums)) + (peak - correct));
  }
}

export function crossEntropyGradient(
  from: i32,
  to: i32,
  _scratch: usize,
  dy: usize,
  logits: usize,
  labels: usize,
  losses: usize,
  dLogits: usize,
  classes: i32,
): void {
  for (let row = from; row < to; row++) {
    const values = at(logits, row * classes);
    const target = at(dLogits, row * classes);
    const label = load<i32>(at(labels, row));
    const logSum = load<f32>(at(losses, row)) + load<f32>(at(values, label));
    const weight = load<f32>(at(dy, row));
    for (let i = 0; i < classes; i += 4) {
      storePart(target, i, classes, f32x4.mul(shiftedExp(values, i, logSum), f32x4.splat(weight)));
    }
    store<f32>(at(target, label), load<f32>(at(target, label)) - weight);
  }
}
