/**
 * Attention's scores in bytes, for long sequences: there they are a tenth of a small model's work,
 * and their rounding errors average out over the most tokens. Each column of the keys is shifted and
 * scaled to fill a byte. The queries take up the scale, and a shift moves all of a query's scores
 * alike, which the softmax does not see.
 *
 * A table holds each column's centre, unit and inverse unit, then the keys as [length, size] bytes.
 */
import { ACTIVATION_OFFSET, IN_BYTES, offsetSum, quantiseRow } from './quantise';
import { ROUNDER, at, constant, dot, larger, largestLane, rounded, scaleTo } from './simd';
import { BYTES, PANEL, tile } from './tile';

const SHORT_SEQUENCE = 256;
const LEVELS: f32 = 127;
/** The floats in one vector of bytes. */
const RUN = 16;

/** @inline */
export function suitsBytes(length: i32, size: i32): bool {
  return IN_BYTES && length > SHORT_SEQUENCE && size % RUN === 0;
}

export function keysToBytes(k: usize, stride: i32, length: i32, size: i32, table: usize): void {
  const offset = i8x16.splat(i8(ACTIVATION_OFFSET));
  const rounder = constant(ROUNDER);
  for (let i = 0; i < size; i += RUN) {
    const centres = at(table, i);
    measureColumns(at(k, i), stride, length, centres, size);
    const scales = at(centres, 2 * size);
    const keys = at(table, 3 * size) + i;
    for (let key = 0; key < length; key++) {
      const p = at(k, key * stride + i);
      const low = i16x8.narrow_i32x4_s(
        level(p, centres, scales, 0, rounder),
        level(p, centres, scales, 16, rounder),
      );
      const high = i16x8.narrow_i32x4_s(
        level(p, centres, scales, 32, rounder),
        level(p, centres, scales, 48, rounder),
      );
      v128.store(keys + key * size, i8x16.add(i8x16.narrow_i16x8_s(low, high), offset));
    }
  }
}

/** @inline */
function level(values: usize, centres: usize, scales: usize, offset: usize, rounder: v128): v128 {
  const centred = f32x4.sub(v128.load(values + offset), v128.load(centres + offset));
  return rounded(centred, v128.load(scales + offset), rounder);
}

/** Fills in the table for one run of columns. */
function measureColumns(k: usize, stride: i32, length: i32, centres: usize, size: i32): void {
  // prettier-ignore
  let low0 = v128.load(k), low1 = v128.load(k, 16), low2 = v128.load(k, 32), low3 = v128.load(k, 48);
  // prettier-ignore
  let high0 = low0, high1 = low1, high2 = low2, high3 = low3;
  for (let key = 1; key < length; key++) {
    const p = at(k, key * stride);
    let values = v128.load(p);
    low0 = f32x4.pmin(low0, values);
    high0 = f32x4.pmax(high0, values);
    values = v128.load(p, 16);
    low1 = f32x4.pmin(low1, values);
    high1 = f32x4.pmax(high1, values);
    values = v128.load(p, 32);
    low2 = f32x4.pmin(low2, values);
    high2 = f32x4.pmax(high2, values);
    values = v128.load(p, 48);
    low3 = f32x4.pmin(low3, values);
    high3 = f32x4.pmax(high3, values);
  }
  storeRange(low0, high0, centres, size);
  storeRange(low1, high1, centres + 16, size);
  storeRange(low2, high2, centres + 32, size);
  storeRange(low3, high3, centres + 48, size);
}

function storeRange(low: v128, high: v128, centres: usize, size: i32): void {
  const range = f32x4.pmax(f32x4.sub(high, low), f32x4.splat(1e-12));
  const unit = f32x4.div(range, f32x4.splat(2 * LEVELS));
  v128.store(centres, f32x4.mul(f32x4.add(low, high), f32x4.splat(0.5)));
  v128.store(at(centres, size), unit);
  v128.store(at(centres, 2 * size), f32x4.div(f32x4.splat(1), unit));
}

/**
 * Writes the integer `scores` of `count` queries, [length in whole tiles, 8]. A query's true scores
 * are those times its entry of `units`, plus its entry of `shifts`.
 */
export function scoresInBytes(
  table: usize,
  length: i32,
  q: usize,
  stride: i32,
  count: i32,
  size: i32,
  buffer: usize,
  panel: usize,
  scores: usize,
  units: usize,
  shifts: usize,
): void {
  for (let lane = 0; lane < PANEL; lane++) {
    const query = at(q, min(lane, count - 1) * stride);
    let peaks = f32x4.splat(0);
    for (let i = 0; i < size; i += 4) {
      const scaled = f32x4.mul(v128.load(at(query, i)), v128.load(at(table, size + i)));
      v128.store(at(buffer, i), scaled);
      peaks = larger(peaks, f32x4.abs(scaled));
    }
    const scale = scaleTo(LEVELS, largestLane(peaks));
    quantiseRow(buffer, size, scale, true, at(panel, lane), PANEL * 4);
    const offset = f32(offsetSum(at(panel, lane), size, PANEL * 4));
    store<f32>(at(units, lane), f32(1) / scale);
    store<f32>(at(shifts, lane), dot(query, table, size) - offset / scale);
  }
  const keys = at(table, 3 * size);
  const row = usize(size);
  for (let key = 0; key < length; key += 4) {
    const out = at(scores, key * PANEL);
    tile(
      BYTES,
      false,
      keys + key * size,
      row,
      2 * row,
      3 * row,
      4,
      panel,
      PANEL * 4,
      size >> 2,
      out,
      PANEL * 4,
    );
  }
}
