/**
 * The gradient of attention, for one head of one sequence a task. It recomputes the probabilities
 * P for a block of queries, as [keys, block], and with dS = P ∘ (dO·Vᵀ − dO·O) takes
 * dV += Pᵀ·dO, dK += dSᵀ·Q and dQ = dS·K.
 */
import { firstKey, isLimited, keysSeen, queryKeys, withinReach } from './attention-mask';
import { transpose } from './copy';
import { COLUMN_STEP, keptLanes, keptScale } from './dropout';
import { againstKeys, headOf, headRow, lengthOf, startOf } from './head';
import { byDepth, byRows, depthWords, loadSums, rowWords, scaleOf } from './operand';
import { shortLevels } from './quantise';
import { LOG2_E, at, dot, exp2, madd, roundUp, storePart } from './simd';
import { PANEL, multiply } from './tile';

const BLOCK = 32;

export function attentionGradientScratch(longest: i32, size: i32): usize {
  const padded = roundUp(size, PANEL);
  return at(0, roundUp(longest, PANEL) * (6 * padded + 3 * BLOCK) + 2 * BLOCK * (padded + 1));
}

export function attentionGradient(
  task: i32,
  _to: i32,
  scratch: usize,
  dy: usize,
  qkv: usize,
  starts: usize,
  out: usize,
  logSums: usize,
  dQkv: usize,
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
  const k = at(headOf(qkv, stride, start, task, heads, size), width);
  const v = at(k, width);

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
  const kScale = scaleOf(shorts, k, stride, length, size, levels);
  const vScale = scaleOf(shorts, v, stride, length, size, levels);
  byRows(shorts, k, stride, length, size, kScale, keys);
  byRows(shorts, v, stride, length, size, vScale, values);
  byDepth(shorts, k, stride, length, size, kScale, keysByDepth);
  memory.fill(dKeys, 0, at(0, 2 * rows * padded));
  const limited = isLimited(length, before, after);
  const shrink: f32 = 1 / sqrt<f32>(f32(size));

  for (let query = 0; query < length; query += BLOCK) {
    const count = min(BLOCK, length - query);
    const columns = roundUp(count, PANEL);
    const first = firstKey(query, before);
    const seen = keysSeen(query, count, length, before, after);
    const token = start + query;
    const q = headOf(qkv, stride, token, task, heads, size);
    const dO = headOf(dy, width, token, task, heads, size);
    const o = headOf(out, width, token, task, heads, size);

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
      store<f32>(
        at(blockLogSums, i),
        real ? load<f32>(at(logSums, headRow(token + i, task, heads))) : 0,
      );
      store<f32>(at(deltas, i), real ? dot(at(dO, i * width), at(o, i * width), size) : 0);
    }
    for (let lane = 0; lane < columns; lane += 4) {
      const toExponent = f32x4.splat((LOG2_E * shrink) / qScale / kScale);
      const toSlope = f32x4.splat(keptScale(threshold) / dOScale / vScale);
      const minusLogSum = f32x4.neg(v128.load(at(blockLogSums, lane)));
      const minusDelta = f32x4.neg(v128.load(at(deltas, lane)));
      let maskKeys = queryKeys(seed, headRow(token + lane, task, heads), heads, first);
      for (let key = 0; key < seen; key++) {
        const i = key * BLOCK + lane;
        let exponent = madd(loadSums(shorts, at(p, i)), toExponent, minusLogSum);
        if (limited) exponent = withinReach(exponent, query + lane, first + key, before, after);
        const probability = exp2(exponent, shorts);
        let kept = probability;
        let slope = loadSums(shorts, at(dS, i));
        if (threshold) {
          const lanes = keptLanes(maskKeys, threshold);
          kept = v128.and(kept, lanes);
          slope = v128.and(slope, lanes);
          maskKeys = i32x4.add(maskKeys, i32x4.splat(COLUMN_STEP));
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
    addSums(
      shorts,
      sums,
      at(dValues, first * padded),
      seen * padded,
      keptScale(threshold) / pScale / dOScale,
    );

    const dSScale = scaleOf(shorts, dS, BLOCK, seen, count, levels);
    byRows(shorts, dS, BLOCK, seen, count, dSScale, operand);
    byDepth(shorts, q, stride, count, size, qScale, block);
    multiply(shorts, operand, operandWords, 1, block, padded, sums, padded, seen, size, depth);
    addSums(shorts, sums, at(dKeys, first * padded), seen * padded, shrink / dSScale / qScale);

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
    transpose(buffer, columns, headOf(dQkv, stride, token, task, heads, size), stride, size, count);
  }

  for (let key = 0; key < length; key++) {
    const dK = at(headOf(dQkv, stride, start + key, task, heads, size), width);
    for (let i = 0; i < size; i += 4) {
      storePart(dK, i, size, v128.load(at(dKeys, key * padded + i)));
      storePart(at(dK, width), i, size, v128.load(at(dValues, key * padded + i)));
    }
  }
}

/** `totals += scale · sums`, over a whole number of panels. */
function addSums(shorts: bool, sums: usize, totals: usize, count: i32, scale: f32): void {
  const factor = f32x4.splat(scale);
  for (const end = at(totals, count); totals < end; totals += 32, sums += 32) {
    v128.store(totals, madd(loadSums(shorts, sums), factor, v128.load(totals)));
    v128.store(totals, madd(loadSums(shorts, sums + 16), factor, v128.load(totals, 16)), 16);
  }
}
