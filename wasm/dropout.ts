/** The mask that `src/tensor/dropout.ts` defines. A `threshold` of 0 keeps everything. */
import { at, constant, storePart } from './simd';

export const COLUMN_STEP: u32 = 0x9e3779b9;
const LANE_STEPS = memory.data<u32>([0, COLUMN_STEP, 2 * COLUMN_STEP, 3 * COLUMN_STEP], 16);
const MULTIPLIER = memory.data<u32>([0x846ca68b]);

/** @inline */
export function rowKey(seed: u32, row: i32): u32 {
  let bits = seed + u32(row) * 0x85ebca6b;
  bits = (bits ^ (bits >> 16)) * 0x7feb352d;
  bits = (bits ^ (bits >> 15)) * 0x846ca68b;
  return bits ^ (bits >> 16);
}

/** All ones in each lane that is kept. `keys` holds `rowKey + column * COLUMN_STEP`. @inline */
export function keptLanes(keys: v128, threshold: i32): v128 {
  const bits = i32x4.mul(v128.xor(keys, i32x4.shr_u(keys, 15)), constant(MULTIPLIER));
  return i32x4.gt_s(i32x4.shr_u(bits, 8), i32x4.splat(threshold - 1));
}

/** What kept elements are multiplied by. @inline */
export function keptScale(threshold: i32): f32 {
  const kept: i32 = 0x1000000 - threshold;
  return f32(0x1000000) / f32(kept);
}

/** Applies dropout to columns `column` to `column + 3` of the row with this `key`. @inline */
export function dropped(values: v128, key: u32, column: i32, threshold: i32): v128 {
  if (threshold === 0) return values;
  const keys = i32x4.add(i32x4.splat(key + u32(column) * COLUMN_STEP), v128.load(LANE_STEPS));
  return v128.and(f32x4.mul(values, f32x4.splat(keptScale(threshold))), keptLanes(keys, threshold));
}

/** `base`, unless it is 0, is added afterwards. */
export function dropout(
  from: i32,
  to: i32,
  _scratch: usize,
  x: usize,
  base: usize,
  out: usize,
  width: i32,
  seed: u32,
  threshold: i32,
): void {
  for (let row = from; row < to; row++) {
    const key = rowKey(seed, row);
    const origin = at(0, row * width);
    for (let i = 0; i < width; i += 4) {
      let value = dropped(v128.load(at(x + origin, i)), key, i, threshold);
      if (base) value = f32x4.add(value, v128.load(at(base + origin, i)));
      storePart(out + origin, i, width, value);
    }
  }
}
