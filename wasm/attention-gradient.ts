/**
 * The gradient of attention, for one head of one sequence a task. It recomputes the probabilities
 * P for a block of queries, as [keys, block], and with dS = P ∘ (dO·Vᵀ − dO·O) takes
 * dV += Pᵀ·dO, dK += dSᵀ·Q and dQ = dS·K.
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
import { transpose } from './copy';
import { keptLanes, keptScale } from './dropout';
import { FIRST_KEY, FIRST_QUERY, KEYS, QUERIES, againstKeys, spanField } from './head';
import { byDepth, byRows, depthWords, loadSums, rowWords, scaleOf } from './operand';
import { shortLevels } from './quantise';
import { addRow } from './rows';
import { LOG2_E, at, dot, exp2, madd, roundUp } from './simd';
import { PANEL, multiply } from './tile';

const BLOCK = 32;

export function attentionGradientScratch(longest: i32, size: i32): usize {
  const padded = roundUp(size, PANEL);
  const forKeys = roundUp(longest, PANEL) * (6 * padded + 3 * BLOCK) + biasWords(longest);
  return at(0, forKeys + 2 * BLOCK * (padded + 1));
}

/** A task is a head of keys, with the head of queries whose `turn` it is among those that share it. */
export function attentionGradient(
  task: i32,
  _to: i32,
  scratch: usize,
  turn: i32,
  dy: usize,
  dQueries: usize,
  dKeysValues: usize,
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
  const sequence = task / keyHeads;
  const keyHead = task % keyHeads;
  const head = (keyHead * heads) / keyHeads + turn;
  const start = spanField(spans, sequence, FIRST_QUERY);
  const asking = spanField(spans, sequence, QUERIES);
  const length = spanField(spans, sequence, KEYS);
  const width = heads * size;
  const keyOrigin = at(0, spanField(spans, sequence, FIRST_KEY) * keyStride + keyHead * size);
  const k = keysValues + keyOrigin;
  const v = at(k, keyHeads * size);

  const padded = roundUp(size, PANEL);
  const rows = roundUp(length, PANEL);
  const keys = scratch;
  const values = at(keys, rows * padded);
  const keysByDepth = at(values, rows * padded);
  const dKeys = at(keysByDepth, rows * padded);
  const dValues = at(dKeys, rows * padded);
  const sums = at(dValues, rows * padded);
  const p = at(sums, rows * padded);
  const dS = at(p, rows * BLOCK);
  const operand = at(dS, rows * BLOCK);
  const block = at(operand, rows * BLOCK);
  const buffer = at(block, BLOCK * padded);
  const blockLogSums = at(buffer, BLOCK * padded);
  const deltas = at(blockLogSums, BLOCK);

  // Sums run over the head's size, a block of queries or all keys.
  const levels = shortLevels(max(length, max(size, BLOCK)));
  const kScale = scaleOf(shorts, k, keyStride, length, size, levels);
  const vScale = scaleOf(shorts, v, keyStride, length, size, levels);
  byRows(shorts, k, keyStride, length, size, kScale, keys);
  byRows(shorts, v, keyStride, length, size, vScale, values);
  byDepth(shorts, k, keyStride, length, size, kScale, keysByDepth);
  memory.fill(dKeys, 0, at(0, 2 * rows * padded));
  const limited = isLimited(asking, length, before, after);
  const biases = spreadBias(bias, head, reach, length, LOG2_E, at(deltas, BLOCK));
  const shrink: f32 = 1 / sqrt<f32>(f32(size));

  for (let query = 0; query < asking; query += BLOCK) {
    const count = min(BLOCK, asking - query);
    const columns = roundUp(count, PANEL);
    const position = length - asking + query;
    const first = firstKey(position, before, anchors);
    const lead = leadOf(position, before, anchors);
    const seen = min(length, position + count + after) - first;
    bringAnchors(keys, rowWords(shorts, size), first, lead);
    bringAnchors(values, rowWords(shorts, size), first, lead);
    bringAnchors(keysByDepth, padded, depthWords(shorts, first), depthWords(shorts, lead));
    const token = start + query;
    const maskRow = token * heads + head;
    const origin = at(0, token * stride + head * size);
    const q = allQueries + origin;
    const dO = at(dy, token * width + head * size);
    const o = at(out, token * width + head * size);

    const qScale = scaleOf(shorts, q, stride, count, size, levels);
    const dOScale = scaleOf(shorts, dO, width, count, size, levels);
    againstKeys(shorts, keys, first, seen, q, stride, count, size, qScale, buffer, block, p, BLOCK);
    againstKeys(
      shorts,
      values,
      first,
      seen,
      dO,
      width,
      count,
      size,
      dOScale,
      buffer,
      block,
      dS,
      BLOCK,
    );

    for (let i = 0; i < columns; i++) {
      const real = i < count;
      store<f32>(at(blockLogSums, i), real ? load<f32>(at(logSums, maskRow + i * heads)) : 0);
      store<f32>(at(deltas, i), real ? dot(at(dO, i * width), at(o, i * width), size) : 0);
    }
    for (let lane = 0; lane < columns; lane += 4) {
      const toExponent = f32x4.splat((LOG2_E * shrink) / qScale / kScale);
      const toSlope = f32x4.splat(keptScale(threshold) / dOScale / vScale);
      const minusLogSum = f32x4.neg(v128.load(at(blockLogSums, lane)));
      const minusDelta = f32x4.neg(v128.load(at(deltas, lane)));
      let maskKeys = queryKeys(seed, maskRow + lane * heads, heads);
      for (let index = 0; index < seen; index++) {
        const i = index * BLOCK + lane;
        let exponent = madd(loadSums(shorts, at(p, i)), toExponent, minusLogSum);
        if (limited || biases) {
          const key = keyAt(index, first, lead);
          if (biases) exponent = f32x4.add(exponent, v128.load(at(biases, position + lane - key)));
          exponent = withinReach(exponent, position + lane, key, before, after, anchors);
        }
        const probability = exp2(exponent, shorts);
        let kept = probability;
        let slope = loadSums(shorts, at(dS, i));
        if (threshold) {
          if (index === lead) maskKeys = skipColumns(maskKeys, first);
          const lanes = keptLanes(maskKeys, threshold);
          kept = v128.and(kept, lanes);
          slope = v128.and(slope, lanes);
          maskKeys = skipColumns(maskKeys, 1);
        }
        v128.store(at(p, i), kept);
        v128.store(at(dS, i), f32x4.mul(probability, madd(slope, toSlope, minusDelta)));
      }
    }

    const depth = depthWords(shorts, count);
    const operandWords = rowWords(shorts, count);
    const pScale = shorts ? levels : f32(1);
    byRows(shorts, p, BLOCK, seen, count, pScale, operand);
    byDepth(shorts, dO, width, count, size, dOScale, block);
    multiply(shorts, operand, operandWords, 1, block, padded, sums, padded, seen, size, depth);
    const valueUnit = keptScale(threshold) / pScale / dOScale;
    addStretch(shorts, sums, dValues, padded, first, lead, seen, valueUnit);

    const dSScale = scaleOf(shorts, dS, BLOCK, seen, count, levels);
    byRows(shorts, dS, BLOCK, seen, count, dSScale, operand);
    byDepth(shorts, q, stride, count, size, qScale, block);
    multiply(shorts, operand, operandWords, 1, block, padded, sums, padded, seen, size, depth);
    addStretch(shorts, sums, dKeys, padded, first, lead, seen, shrink / dSScale / qScale);

    const firstKeys = at(keysByDepth, depthWords(shorts, first) * padded);
    byDepth(shorts, dS, BLOCK, seen, count, dSScale, operand);
    multiply(
      shorts,
      firstKeys,
      1,
      padded,
      operand,
      columns,
      block,
      columns,
      size,
      columns,
      depthWords(shorts, seen),
    );
    memory.fill(buffer, 0, at(0, size * columns));
    addSums(shorts, block, buffer, size * columns, shrink / dSScale / kScale);
    transpose(buffer, columns, dQueries + origin, stride, size, count);
  }

  for (let key = 0; key < length; key++) {
    const dK = at(dKeysValues + keyOrigin, key * keyStride);
    const dV = at(dK, keyHeads * size);
    addRow(at(dKeys, key * padded), 1, turn ? dK : 0, dK, size);
    addRow(at(dValues, key * padded), 1, turn ? dV : 0, dV, size);
  }
}

/** Adds the `seen` rows of a stretch, each of `words`, to the keys that they stand for. */
function addStretch(
  shorts: bool,
  sums: usize,
  totals: usize,
  words: i32,
  first: i32,
  lead: i32,
  seen: i32,
  scale: f32,
): void {
  addSums(shorts, sums, totals, lead * words, scale);
  const rest = at(totals, (first + lead) * words);
  addSums(shorts, at(sums, lead * words), rest, (seen - lead) * words, scale);
}

/** `totals += scale · sums`, over a whole number of panels. */
function addSums(shorts: bool, sums: usize, totals: usize, count: i32, scale: f32): void {
  const factor = f32x4.splat(scale);
  for (const end = at(totals, count); totals < end; totals += 32, sums += 32) {
    v128.store(totals, madd(loadSums(shorts, sums), factor, v128.load(totals)));
    v128.store(totals, madd(loadSums(shorts, sums + 16), factor, v128.load(totals, 16)), 16);
  }
}
