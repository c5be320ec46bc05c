/**
 * Each input of a quantised product is multiplied by a factor, and its weights by the inverse. The
 * rounding error grows with the norms of both sides, and is least when each input is as large as its
 * weights. It matters most where a huge activation meets tiny weights, as at the [SEP] token, whose
 * error attention would pass on to every other.
 */
import { inputFactorsOf, weightFactorsOf } from './pack';
import { rotatedSize } from './rotate';
import { at, madd } from './simd';

/** Of the mean size: a column that happens to be quiet in the sample must not be blown up. */
const FLOOR: f32 = 0.3;

/** Sets the factors of `packed` from row-major `weight` and `sample`; to ±1 if `rows` is 0. */
export function balance(
  weight: usize,
  sample: usize,
  rows: i32,
  packed: usize,
  outputs: i32,
  inputs: i32,
): void {
  const forInputs = inputFactorsOf(packed, outputs, inputs);
  const forWeights = weightFactorsOf(packed, outputs, inputs);
  if (rows > 0) {
    columnSizes(sample, rows, inputs, forInputs);
    columnSizes(weight, outputs, inputs, forWeights);
  }
  for (let i = 0, state: u32 = 1; i < rotatedSize(inputs); i++) {
    state = state * 1664525 + 1013904223;
    let factor: f32 = state >> 31 ? -1 : 1;
    if (rows > 0 && i < inputs)
      factor *= sqrt<f32>(load<f32>(at(forWeights, i)) / load<f32>(at(forInputs, i)));
    store<f32>(at(forInputs, i), factor);
    store<f32>(at(forWeights, i), f32(1) / factor);
  }
}

/** Each column's norm as a multiple of the mean norm, with the floor. */
function columnSizes(matrix: usize, rows: i32, columns: i32, sizes: usize): void {
  memory.fill(sizes, 0, at(0, rotatedSize(columns)));
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i < columns; i += 4) {
      const values = v128.load(at(matrix, row * columns + i));
      v128.store(at(sizes, i), madd(values, values, v128.load(at(sizes, i))));
    }
  }
  let mean: f32 = 1e-15;
  for (let i = 0; i < columns; i++) mean += sqrt<f32>(load<f32>(at(sizes, i))) / f32(columns);
  for (let i = 0; i < columns; i++) {
    store<f32>(at(sizes, i), sqrt<f32>(load<f32>(at(sizes, i)) / (mean * mean) + FLOOR * FLOOR));
  }
}
