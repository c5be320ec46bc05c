/** Attention for a lone query, as in generation, where packing the keys would cost more than it saved. */
import { addRow } from './rows';
import { at, dot, exp2, firstLanes, sumLanes } from './simd';

/** Gives the log-sum, in base 2. `weights` has room for a float for each key. */
export function attendOnce(
  q: usize,
  k: usize,
  v: usize,
  stride: i32,
  keys: i32,
  size: i32,
  toExponent: f32,
  weights: usize,
  out: usize,
): f32 {
  let peak = -f32.MAX_VALUE;
  for (let key = 0; key < keys; key++) {
    const score = toExponent * dot(q, at(k, key * stride), size);
    store<f32>(at(weights, key), score);
    if (score > peak) peak = score;
  }
  let totals = f32x4.splat(0);
  for (let key = 0; key < keys; key += 4) {
    const powers = exp2(f32x4.sub(v128.load(at(weights, key)), f32x4.splat(peak)), false);
    v128.store(at(weights, key), powers);
    totals = f32x4.add(totals, firstLanes(powers, keys - key));
  }
  const total = sumLanes(totals);
  for (let key = 0; key < keys; key++) {
    addRow(at(v, key * stride), load<f32>(at(weights, key)) / total, key ? out : 0, out, size);
  }
  return peak + Mathf.log2(total);
}
