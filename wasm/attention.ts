/**
 * Attention for one head of one sequence a task, 8 queries at a time. Scores are held transposed,
 * as [keys, 8]: each lane is then one query's whole softmax, with no sums across lanes, and the
 * probabilities are already a panel for the product with the values.
 */
import { firstKey, queryKeys, withinReach } from './attention-mask';
import { transpose } from './copy';
import { COLUMN_STEP, keptLanes, keptScale } from './dropout';
import { byColumns, byDepth, byRows, depthWords, loadSums, rowWords, scaleOf } from './operand';
import { shortLevels } from './quantise';
import { LOG2_E, at, exp2, pairUp, roundUp, roundedLow } from './simd';
import { PANEL, multiply } from './tile';

const VALUE_LEVELS: f32 = 1023;

export function attentionScratch(longest: i32, size: i32): usize {
  const padded = roundUp(size, PANEL);
  return at(0, roundUp(longest, PANEL) * (2 * padded + PANEL) + 3 * PANEL * (padded + 1));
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
  const head = task % heads;
  const start = load<i32>(at(starts, task / heads));
  const length = load<i32>(at(starts, task / heads + 1)) - start;
  const width = heads * size;
  const stride = 3 * width;
  const q = at(qkv, start * stride + head * size);
  const k = at(q, width);
  const v = at(k, width);

  const padded = roundUp(size, PANEL);
  const words = rowWords(shorts, size);
  const keys = scratch;
  const values = at(keys, roundUp(length, PANEL) * padded);
  const scores = at(values, roundUp(length, PANEL) * padded);
  const queries = at(scores, roundUp(length, PANEL) * PANEL);
  const buffer = at(queries, PANEL * padded);
  const peaks = at(buffer, PANEL * padded);
  const totals = at(peaks, PANEL);

  const kScale = scaleOf(shorts, k, stride, length, size, shortLevels(size));
  const vScale = scaleOf(shorts, v, stride, length, size, VALUE_LEVELS);
  byRows(shorts, k, stride, length, size, kScale, keys);
  byDepth(shorts, v, stride, length, size, vScale, values);
  const limited = min(before, after) < length - 1;

  for (let query = 0; query < length; query += PANEL) {
    const count = min(PANEL, length - query);
    const first = firstKey(query, before);
    const seen = min(length, query + count + after) - first;
    const rows = at(q, query * stride);
    const qScale = scaleOf(shorts, rows, stride, count, size, shortLevels(size));
    byColumns(shorts, rows, stride, count, size, qScale, buffer, queries, PANEL);
    multiply(
      shorts,
      at(keys, first * words),
      words,
      1,
      queries,
      PANEL,
      scores,
      PANEL,
      seen,
      PANEL,
      words,
    );

    const scale: f32 = LOG2_E / sqrt<f32>(f32(size)) / qScale / kScale;
    scaleScores(shorts, scores, seen, scale, peaks);
    if (limited) {
      hideKeys(scores, seen, query - first, before, after);
      scaleScores(false, scores, seen, 1, peaks);
    }
    const levels = shorts ? min<f32>(floor<f32>(2.1e9 / VALUE_LEVELS / f32(seen)), 32767) : f32(1);
    const maskRow = (start + query) * heads + head;
    for (let lane = 0; lane < PANEL; lane += 4) {
      const column = at(scores, lane);
      const peak = v128.load(at(peaks, lane));
      const maskKeys = i32x4.add(
        queryKeys(seed, maskRow + lane * heads, heads),
        i32x4.splat(u32(first) * COLUMN_STEP),
      );
      const total = shorts
        ? exponentiate(true, column, seen, peak, levels, maskKeys, threshold)
        : exponentiate(false, column, seen, peak, levels, maskKeys, threshold);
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
    transpose(buffer, PANEL, at(out, (start + query) * width + head * size), width, size, count);
    for (let i = 0; i < count; i++) {
      const logSum = load<f32>(at(peaks, i)) + Mathf.log2(load<f32>(at(totals, i)));
      store<f32>(at(logSums, maskRow + i * heads), logSum);
    }
  }
}

/** Turns sums into exponents of 2, and finds each query's highest. */
function scaleScores(shorts: bool, scores: usize, keys: i32, scale: f32, peaks: usize): void {
  const factor = f32x4.splat(scale);
  const lowest = f32x4.splat(-1e30);
  const end = at(scores, keys * PANEL);
  let leftPeak = lowest;
  let rightPeak = lowest;
  for (let p = scores; p < end; p += PANEL * 4) {
    const left = f32x4.mul(loadSums(shorts, p), factor);
    const right = f32x4.mul(loadSums(shorts, p + 16), factor);
    v128.store(p, left);
    v128.store(p, right, 16);
    leftPeak = f32x4.pmax(leftPeak, left);
    rightPeak = f32x4.pmax(rightPeak, right);
  }
  v128.store(peaks, leftPeak);
  v128.store(peaks, rightPeak, 16);
  if (keys & 1) {
    // `exponentiate` takes keys in pairs, so it reads the row after the last.
    v128.store(end, lowest);
    v128.store(end, lowest, 16);
  }
}

function hideKeys(scores: usize, keys: i32, query: i32, before: i32, after: i32): void {
  for (let key = 0; key < keys; key++) {
    for (let lane = 0; lane < PANEL; lane += 4) {
      const p = at(scores, key * PANEL + lane);
      v128.store(p, withinReach(v128.load(p), query + lane, key, before, after));
    }
  }
}

/**
 * Replaces four queries' scores with their weights, two keys at a time, and gives the totals before
 * dropout. With `shorts`, each pair of keys becomes one row of words. @inline
 */
function exponentiate(
  shorts: bool,
  scores: usize,
  keys: i32,
  peak: v128,
  levels: f32,
  maskKeys: v128,
  threshold: i32,
): v128 {
  const step = i32x4.splat(COLUMN_STEP);
  const scale = f32x4.splat(levels);
  let total = f32x4.splat(0);
  let target = scores;
  for (let p = scores, end = at(scores, keys * PANEL); p < end; p += 2 * PANEL * 4) {
    let even = exp2(f32x4.sub(v128.load(p), peak), shorts);
    let odd = exp2(f32x4.sub(v128.load(p, 32), peak), shorts);
    total = f32x4.add(total, f32x4.add(even, odd));
    if (threshold) {
      even = v128.and(even, keptLanes(maskKeys, threshold));
      maskKeys = i32x4.add(maskKeys, step);
      odd = v128.and(odd, keptLanes(maskKeys, threshold));
      maskKeys = i32x4.add(maskKeys, step);
    }
    if (shorts) {
      v128.store(target, pairUp(roundedLow(even, scale), roundedLow(odd, scale)));
      target += PANEL * 4;
    } else {
      v128.store(p, even);
      v128.store(p, odd, 32);
    }
  }
  return total;
}
