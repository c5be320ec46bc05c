/**
 * Attention for one head of one sequence a task, 8 queries at a time. Scores are held transposed,
 * as [keys, 8]: each lane is then one query's whole softmax, with no sums across lanes, and the
 * probabilities are already a panel for the product with the values.
 */
import {
  biasWords,
  bringAnchors,
  firstKey,
  isLimited,
  keyAt,
  leadOf,
  queryKeys,
  skipColumns,
  spreadBias,
  withinReach,
} from './attention-mask';
import { attendOnce } from './attention-once';
import { keysToBytes, scoresInBytes, suitsBytes } from './byte-scores';
import { transpose } from './copy';
import { COLUMN_STEP, keptLanes, keptScale } from './dropout';
import { FIRST_KEY, FIRST_QUERY, KEYS, QUERIES, againstKeys, spanField } from './head';
import { byDepth, byRows, depthWords, loadSums, rowWords, scaleOf } from './operand';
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
  return at(
    0,
    roundUp(longest, PANEL) * (2 * padded + PANEL) + PANEL * (2 * padded + 4) + biasWords(longest),
  );
}

export function attention(
  task: i32,
  _to: i32,
  scratch: usize,
  out: usize,
  logSums: usize,
  allQueries: usize,
  stride: i32,
  keysValues: usize,
  keyStride: i32,
  spans: usize,
  heads: i32,
  keyHeads: i32,
  size: i32,
  before: i32,
  after: i32,
  anchors: i32,
  bias: usize,
  reach: i32,
  seed: u32,
  threshold: i32,
  shorts: bool,
): void {
  const sequence = task / heads;
  const head = task % heads;
  const start = spanField(spans, sequence, FIRST_QUERY);
  const asking = spanField(spans, sequence, QUERIES);
  const length = spanField(spans, sequence, KEYS);
  const width = heads * size;
  const q = at(allQueries, start * stride + head * size);
  const keyHead = (head * keyHeads) / heads;
  const k = at(keysValues, spanField(spans, sequence, FIRST_KEY) * keyStride + keyHead * size);
  const v = at(k, keyHeads * size);
  const o = at(out, start * width + head * size);
  const toExponent: f32 = LOG2_E / sqrt<f32>(f32(size));
  const adjusted = bias !== 0 || isLimited(asking, length, before, after);
  if (asking === 1 && !adjusted && !threshold) {
    const logSum = attendOnce(q, k, v, keyStride, length, size, toExponent, scratch, o);
    store<f32>(at(logSums, start * heads + head), logSum);
    return;
  }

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

  const biases = spreadBias(bias, head, reach, length, sqrt<f32>(f32(size)), at(shifts, PANEL));

  const bytes = shorts && !adjusted && !threshold && suitsBytes(length, size);
  const kScale = scaleOf(shorts && !bytes, k, keyStride, length, size, shortLevels(size));
  if (bytes) keysToBytes(k, keyStride, length, size, keys);
  else byRows(shorts, k, keyStride, length, size, kScale, keys);
  const vScale = scaleOf(shorts, v, keyStride, length, size, VALUE_LEVELS);
  byDepth(shorts, v, keyStride, length, size, vScale, values);

  for (let query = 0; query < asking; query += PANEL) {
    const count = min(PANEL, asking - query);
    const position = length - asking + query;
    const first = firstKey(position, before, anchors);
    const lead = leadOf(position, before, anchors);
    const seen = min(length, position + count + after) - first;
    bringAnchors(keys, rowWords(shorts, size), first, lead);
    bringAnchors(values, padded, depthWords(shorts, first), depthWords(shorts, lead));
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
      if (adjusted) {
        // The scores become floats, since no integer is low enough to hide a key.
        for (let i = 0; i < seen; i++) {
          const key = keyAt(i, first, lead);
          for (let lane = 0; lane < PANEL; lane += 4) {
            const p = at(scores, i * PANEL + lane);
            let score = f32x4.mul(loadSums(shorts, p), f32x4.splat(unit));
            if (biases) score = f32x4.add(score, v128.load(at(biases, position + lane - key)));
            v128.store(p, withinReach(score, position + lane, key, before, after, anchors));
          }
        }
        unit = 1;
      }
      for (let i = 0; i < PANEL; i++) store<f32>(at(units, i), unit);
    }

    const integers = shorts && !adjusted;
    findPeaks(integers, scores, seen, peaks);
    const levels = shorts
      ? min<f32>(floor<f32>(2.1e9 / VALUE_LEVELS / f32(seen)), WEIGHT_LEVELS)
      : f32(1);
    const maskRow = (start + query) * heads + head;
    for (let lane = 0; lane < PANEL; lane += 4) {
      const column = at(scores, lane);
      const scale = f32x4.mul(v128.load(at(units, lane)), f32x4.splat(toExponent));
      const peak = f32x4.mul(v128.load(at(peaks, lane)), scale);
      v128.store(at(peaks, lane), peak);
      const maskKeys = queryKeys(seed, maskRow + lane * heads, heads);
      let total: v128;
      // Constant arguments give inference a loop with no branches.
      // prettier-ignore
      if (integers && !threshold)
        total = exponentiate(true, true, column, seen, scale, peak, levels, maskKeys, 0, 0, 0);
      else if (shorts)
        total = exponentiate(true, integers, column, seen, scale, peak, levels, maskKeys, threshold, first, lead);
      else
        total = exponentiate(false, false, column, seen, scale, peak, levels, maskKeys, threshold, first, lead);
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
    transpose(buffer, PANEL, at(o, query * width), width, size, count);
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
  first: i32,
  lead: i32,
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
  const afterLead = at(scores, lead * PANEL);
  for (let p = scores, end = at(scores, keys * PANEL); p < end; p += 2 * PANEL * 4) {
    let even = madd(loadSums(integers, p), scale, minusPeak);
    let odd = madd(loadSums(integers, p + 32), scale, minusPeak);
    even = shorts ? roughExp2(even, lowest, rounder, a, b, c) : exp2(even, false);
    total = f32x4.add(total, f32x4.add(even, pending));
    odd = shorts ? roughExp2(odd, lowest, rounder, a, b, c) : exp2(odd, false);
    pending = odd;
    if (threshold) {
      if (p === afterLead) maskKeys = skipColumns(maskKeys, first);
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
