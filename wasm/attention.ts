/**
 * Attention for one head of one sequence a task, 8 queries at a time. Scores are held transposed,
 * as [keys, 8]: each lane is then one query's whole softmax, with no sums across lanes, and the
 * probabilities are already a panel for the product with the values.
 */
import { firstKey, isLimited, keysSeen, queryKeys, withinReach } from './attention-mask';
import { keysToBytes, scoresInBytes, suitsBytes } from './byte-scores';
import { transpose } from './copy';
import { COLUMN_STEP, keptLanes, keptScale } from './dropout';
import { againstKeys, headOf, headRow, lengthOf, startOf } from './head';
import { byDepth, byRows, depthWords, loadSums, scaleOf } from './operand';
import { shortLevels } from './quantise';
import {
  LOG2_E,
  LOWEST_EXPONENT,
  ROUGH_POWER,
  ROUNDER,
  at,
  constant,
  exp2,
  madd,
  pairUp,
  roughExp2,
  roundUp,
} from './simd';
import { PANEL, multiply } from './tile';

const VALUE_LEVELS: f32 = 1023;
/** Short of 16 bits, since a rough weight can be a little over 1. */
const WEIGHT_LEVELS: f32 = 32000;

export function attentionScratch(longest: i32, size: i32): usize {
  const padded = roundUp(size, PANEL);
  return at(0, roundUp(longest, PANEL) * (2 * padded + PANEL) + PANEL * (2 * padded + 4));
}

export function attention(
  task: i32,
  _to: i32,
  scratch: usize,
  qkv: usize,
  starts: usize,
  out: usize,
  logSums: usize,
  heads: i32,
  size: i32,
  before: i32,
  after: i32,
  seed: u32,
  threshold: i32,
  shorts: bool,
): void {
  const start = startOf(task, heads, starts);
  const length = lengthOf(task, heads, starts);
  const width = heads * size;
  const stride = 3 * width;
  const q = headOf(qkv, stride, start, task, heads, size);
  const k = at(q, width);
  const v = at(k, width);

  const padded = roundUp(size, PANEL);
  const keys = scratch;
  const values = at(keys, roundUp(length, PANEL) * padded);
  const scores = at(values, roundUp(length, PANEL) * padded);
  const queries = at(scores, roundUp(length, PANEL) * PANEL);
  const buffer = at(queries, PANEL * padded);
  const peaks = at(buffer, PANEL * padded);
  const totals = at(peaks, PANEL);
  const units = at(totals, PANEL);
  const shifts = at(units, PANEL);

  const limited = isLimited(length, before, after);
  const bytes = shorts && !limited && !threshold && suitsBytes(length, size);
  const kScale = scaleOf(shorts && !bytes, k, stride, length, size, shortLevels(size));
  if (bytes) keysToBytes(k, stride, length, size, keys);
  else byRows(shorts, k, stride, length, size, kScale, keys);
  const vScale = scaleOf(shorts, v, stride, length, size, VALUE_LEVELS);
  byDepth(shorts, v, stride, length, size, vScale, values);
  const toExponent: f32 = LOG2_E / sqrt<f32>(f32(size));

  for (let query = 0; query < length; query += PANEL) {
    const count = min(PANEL, length - query);
    const first = firstKey(query, before);
    const seen = keysSeen(query, count, length, before, after);
    const rows = at(q, query * stride);
    if (bytes) {
      scoresInBytes(
        keys,
        length,
        rows,
        stride,
        count,
        size,
        buffer,
        queries,
        scores,
        units,
        shifts,
      );
    } else {
      const qScale = scaleOf(shorts, rows, stride, count, size, shortLevels(size));
      againstKeys(
        shorts,
        keys,
        first,
        seen,
        rows,
        stride,
        count,
        size,
        qScale,
        buffer,
        queries,
        scores,
        PANEL,
      );
      let unit: f32 = 1 / qScale / kScale;
      if (limited) {
        hideKeys(shorts, scores, seen, unit, query - first, before, after);
        unit = 1;
      }
      for (let i = 0; i < PANEL; i++) store<f32>(at(units, i), unit);
    }

    const integers = shorts && !limited;
    findPeaks(integers, scores, seen, peaks);
    const levels = shorts
      ? min<f32>(floor<f32>(2.1e9 / VALUE_LEVELS / f32(seen)), WEIGHT_LEVELS)
      : f32(1);
    const maskRow = headRow(start + query, task, heads);
    for (let lane = 0; lane < PANEL; lane += 4) {
      const column = at(scores, lane);
      const scale = f32x4.mul(v128.load(at(units, lane)), f32x4.splat(toExponent));
      const peak = f32x4.mul(v128.load(at(peaks, lane)), scale);
      v128.store(at(peaks, lane), peak);
      const maskKeys = queryKeys(seed, maskRow + lane * heads, heads, first);
      let total: v128;
      // Constant arguments give inference a loop with no branches.
      if (integers && !threshold)
        total = exponentiate(true, true, column, seen, scale, peak, levels, maskKeys, 0);
      else if (shorts)
        total = exponentiate(
          true,
          integers,
          column,
          seen,
          scale,
          peak,
          levels,
          maskKeys,
          threshold,
        );
      else
        total = exponentiate(false, false, column, seen, scale, peak, levels, maskKeys, threshold);
      v128.store(at(totals, lane), total);
    }

    const firstValues = at(values, depthWords(shorts, first) * padded);
    multiply(
      shorts,
      firstValues,
      1,
      padded,
      scores,
      PANEL,
      buffer,
      PANEL,
      size,
      PANEL,
      depthWords(shorts, seen),
    );
    const unit = f32x4.splat(keptScale(threshold) / levels / vScale);
    for (let lane = 0; lane < PANEL; lane += 4) {
      const factor = f32x4.div(unit, v128.load(at(totals, lane)));
      for (let p = at(buffer, lane); p < at(buffer, size * PANEL); p += PANEL * 4) {
        v128.store(p, f32x4.mul(loadSums(shorts, p), factor));
      }
    }
    transpose(
      buffer,
      PANEL,
      headOf(out, width, start + query, task, heads, size),
      width,
      size,
      count,
    );
    for (let i = 0; i < count; i++) {
      const shift = bytes ? toExponent * load<f32>(at(shifts, i)) : f32(0);
      const logSum = shift + load<f32>(at(peaks, i)) + Mathf.log2(load<f32>(at(totals, i)));
      store<f32>(at(logSums, maskRow + i * heads), logSum);
    }
  }
}

/** Each query's highest score. */
function findPeaks(integers: bool, scores: usize, keys: i32, peaks: usize): void {
  let left = loadSums(integers, scores);
  let right = loadSums(integers, scores + 16);
  // The last key is taken by itself, so that the rest can go in pairs.
  const last = at(scores, (keys - 1) * PANEL);
  for (let p = scores; p < last; p += 2 * PANEL * 4) {
    left = f32x4.pmax(left, higherOf(integers, p, p + 32));
    right = f32x4.pmax(right, higherOf(integers, p + 16, p + 48));
  }
  v128.store(peaks, f32x4.pmax(left, loadSums(integers, last)));
  v128.store(peaks, f32x4.pmax(right, loadSums(integers, last + 16)), 16);
}

/** @inline */
function higherOf(integers: bool, a: usize, b: usize): v128 {
  if (integers) return f32x4.convert_i32x4_s(i32x4.max_s(v128.load(a), v128.load(b)));
  return f32x4.pmax(v128.load(a), v128.load(b));
}

/** Leaves the scores as scaled floats, since no integer is low enough to hide a key. */
function hideKeys(
  shorts: bool,
  scores: usize,
  keys: i32,
  scale: f32,
  query: i32,
  before: i32,
  after: i32,
): void {
  const factor = f32x4.splat(scale);
  for (let key = 0; key < keys; key++) {
    for (let lane = 0; lane < PANEL; lane += 4) {
      const p = at(scores, key * PANEL + lane);
      const scaled = f32x4.mul(loadSums(shorts, p), factor);
      v128.store(p, withinReach(scaled, query + lane, key, before, after));
    }
  }
}

/**
 * Replaces four queries' scores with their weights, two keys at a time, and gives the totals before
 * dropout. With `shorts`, each pair of keys becomes one row of words. @inline
 */
function exponentiate(
  shorts: bool,
  integers: bool,
  scores: usize,
  keys: i32,
  scale: v128,
  peak: v128,
  levels: f32,
  maskKeys: v128,
  threshold: i32,
): v128 {
  const step = i32x4.splat(COLUMN_STEP);
  const minusPeak = f32x4.neg(peak);
  const toLevels = f32x4.splat(levels);
  const lowest = constant(LOWEST_EXPONENT);
  const rounder = constant(ROUNDER);
  const a = constant(ROUGH_POWER, 0);
  const b = constant(ROUGH_POWER, 1);
  const c = constant(ROUGH_POWER, 2);
  let total = f32x4.splat(0);
  // Added a pair late, because an odd number of keys ends in a row that is no key.
  let pending = total;
  let target = scores;
  for (let p = scores, end = at(scores, keys * PANEL); p < end; p += 2 * PANEL * 4) {
    let even = madd(loadSums(integers, p), scale, minusPeak);
    let odd = madd(loadSums(integers, p + 32), scale, minusPeak);
    even = shorts ? roughExp2(even, lowest, rounder, a, b, c) : exp2(even, false);
    total = f32x4.add(total, f32x4.add(even, pending));
    odd = shorts ? roughExp2(odd, lowest, rounder, a, b, c) : exp2(odd, false);
    pending = odd;
    if (threshold) {
      even = v128.and(even, keptLanes(maskKeys, threshold));
      maskKeys = i32x4.add(maskKeys, step);
      odd = v128.and(odd, keptLanes(maskKeys, threshold));
      maskKeys = i32x4.add(maskKeys, step);
    }
    if (shorts) {
      v128.store(target, pairUp(madd(even, toLevels, rounder), madd(odd, toLevels, rounder)));
      target += PANEL * 4;
    } else {
      v128.store(p, even);
      v128.store(p, odd, 32);
    }
  }
  if (!(keys & 1)) return f32x4.add(total, pending);
  const last = target - PANEL * 4;
  if (shorts) v128.store(last, pairUp(v128.load(last), i32x4.splat(0)));
  return total;
}
