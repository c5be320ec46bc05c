/**
 * A fixed rotation that is applied to both sides of a quantised product, and so leaves the product
 * unchanged. Transformer activations have a few huge columns, which would take up all 8 bits of a
 * row. Random signs and a Hadamard transform spread them over 128 columns, so that one scale per
 * row is enough, wherever a checkpoint has them.
 */
import { at, larger, largestLane, loadPart, madd, roundUp } from './simd';

const BLOCK = 128;
const GROUP = 32;

/** Rotating both sides multiplies their dot product by this. */
export const ROTATION_GAIN: f32 = 128;

const LANE_SIGNS = memory.data<f32>([1, -1, 1, -1, 1, 1, -1, -1], 16);

/** @inline */
export function rotatedSize(size: i32): i32 {
  return roundUp(size, GROUP);
}

/** The transform within one vector. @inline */
function mixLanes(v: v128, odd: v128, high: v128): v128 {
  const pairs = madd(v, odd, f32x4.shuffle(v, v, 1, 0, 3, 2));
  return madd(pairs, high, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1));
}

/** The transform across four vectors, stored `step` bytes apart. Gives their peaks. @inline */
function mixVectors(a: v128, b: v128, c: v128, d: v128, target: usize, step: usize): v128 {
  const abSum = f32x4.add(a, b);
  const abGap = f32x4.sub(a, b);
  const cdSum = f32x4.add(c, d);
  const cdGap = f32x4.sub(c, d);
  v128.store(target, f32x4.add(abSum, cdSum));
  v128.store(target + step, f32x4.add(abGap, cdGap));
  v128.store(target + 2 * step, f32x4.sub(abSum, cdSum));
  v128.store(target + 3 * step, f32x4.sub(abGap, cdGap));
  // The larger of |p + q| and |p − q| is |p| + |q|.
  return larger(
    f32x4.add(f32x4.abs(abSum), f32x4.abs(cdSum)),
    f32x4.add(f32x4.abs(abGap), f32x4.abs(cdGap)),
  );
}

/** @inline */
function scaled(source: usize, factors: usize, offset: usize): v128 {
  return f32x4.mul(v128.load(source + offset), v128.load(factors + offset));
}

/** The transform over 32 consecutive values, after multiplying them by `factors`. @inline */
function mixGroup(source: usize, factors: usize, target: usize, odd: v128, high: v128): void {
  const a = scaled(source, factors, 0);
  const b = scaled(source, factors, 16);
  const c = scaled(source, factors, 32);
  const d = scaled(source, factors, 48);
  const e = scaled(source, factors, 64);
  const f = scaled(source, factors, 80);
  const g = scaled(source, factors, 96);
  const h = scaled(source, factors, 112);
  mixVectors(
    mixLanes(f32x4.add(a, e), odd, high),
    mixLanes(f32x4.add(b, f), odd, high),
    mixLanes(f32x4.add(c, g), odd, high),
    mixLanes(f32x4.add(d, h), odd, high),
    target,
    16,
  );
  mixVectors(
    mixLanes(f32x4.sub(a, e), odd, high),
    mixLanes(f32x4.sub(b, f), odd, high),
    mixLanes(f32x4.sub(c, g), odd, high),
    mixLanes(f32x4.sub(d, h), odd, high),
    target + 64,
    16,
  );
}

/**
 * Writes the `rotatedSize(size)` rotated values of a row, and gives their largest magnitude.
 * `factors` has the random sign of each column, and its balance: see `balance.ts`.
 */
export function rotate(source: usize, size: i32, factors: usize, target: usize): f32 {
  const padded = rotatedSize(size);
  if (padded !== size) {
    for (let i = 0; i < padded; i += 4) v128.store(at(target, i), loadPart(source, i, size));
    source = target;
  }
  const odd = v128.load(LANE_SIGNS);
  const high = v128.load(LANE_SIGNS, 16);
  for (let i = 0; i < padded; i += GROUP) {
    mixGroup(at(source, i), at(factors, i), at(target, i), odd, high);
  }

  let peaks = f32x4.splat(0);
  const whole = padded & -BLOCK;
  for (let block = 0; block < whole; block += BLOCK) {
    for (let p = at(target, block); p < at(target, block + GROUP); p += 16) {
      const mixed = mixVectors(
        v128.load(p),
        v128.load(p, 128),
        v128.load(p, 256),
        v128.load(p, 384),
        p,
        128,
      );
      peaks = larger(peaks, mixed);
    }
  }
  // Groups that fill no block have had two stages fewer. Doubling gives them the same gain.
  for (let i = whole; i < padded; i += 4) {
    const doubled = f32x4.mul(v128.load(at(target, i)), f32x4.splat(2));
    v128.store(at(target, i), doubled);
    peaks = larger(peaks, f32x4.abs(doubled));
  }
  return largestLane(peaks);
}

/** Undoes `rotate` in place, but for `ROTATION_GAIN`. `inverses` has one over each factor. */
export function rotateBack(row: usize, padded: i32, factors: usize, inverses: usize): void {
  // The Hadamard transform is its own inverse; only the factors must move to its other side.
  scaleRow(row, padded, inverses);
  rotate(row, padded, factors, row);
  scaleRow(row, padded, inverses);
}

function scaleRow(row: usize, padded: i32, factors: usize): void {
  for (let i = 0; i < padded; i += 4) v128.store(at(row, i), scaled(at(row, i), at(factors, i), 0));
}
