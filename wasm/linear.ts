/**
 * The product with a frozen weight. A task takes a block of rows through a range of outputs: it
 * quantises the rows, multiplies a strip of outputs at a time, and finishes each strip (scales,
 * bias, activation) while its sums are still in the first-level cache.
 */
import { GELU, activateRow } from './activation';
import { transpose } from './copy';
import { ROUGH_GELU, geluOf, roughGelu } from './gelu';
import { inputFactorsOf, offsetsOf, panelOf, unitsOf } from './pack';
import { IN_BYTES, quantiseRow, quantisedWords, rotateRow } from './quantise';
import { rotatedSize } from './rotate';
import { at, constant, madd, roundUp, storePart } from './simd';
import { BYTES, FLOATS, PANEL, SHORTS, WIDE, tile, wideRow } from './tile';

/** The most rows in a block: a whole number of tiles of either height. */
const BLOCK = 120;
const STRIP = 64;
/** So few rows, as in generation, would leave most of a tile idle. */
const FEW_ROWS = 2;

export function linearScratch(inputs: i32): usize {
  return at(0, (BLOCK + 1) * (STRIP + 1 + rotatedSize(inputs)));
}

/** The fewest blocks of rows that `sharers` threads can share evenly. */
export function linearBlocks(rows: i32, sharers: i32): i32 {
  return ((rows + BLOCK * sharers - 1) / (BLOCK * sharers)) * sharers;
}

/** Each of the `blocks` is `parts` tasks, so that few rows still occupy every thread. */
export function linear(
  task: i32,
  _to: i32,
  scratch: usize,
  x: usize,
  packed: usize,
  bias: usize,
  out: usize,
  rows: i32,
  inputs: i32,
  outputs: i32,
  blocks: i32,
  parts: i32,
  quantised: bool,
  activation: i32,
): void {
  const withGelu = activation === GELU;
  const kind = quantised ? (IN_BYTES ? BYTES : SHORTS) : FLOATS;
  const step = tileHeight(kind);
  const tiles = i64((rows + step - 1) / step);
  const top = i32((tiles * (task / parts)) / blocks) * step;
  const height = min(rows, i32((tiles * (task / parts + 1)) / blocks) * step) - top;
  const share = roundUp((outputs + parts - 1) / parts, 2 * PANEL);
  const from = (task % parts) * share;
  const to = min(outputs, from + share);

  const sums = scratch;
  const zeros = at(sums, BLOCK * STRIP);
  if (!bias) memory.fill(zeros, 0, STRIP * 4);
  const rowUnits = at(zeros, STRIP);
  const rotated = at(rowUnits, BLOCK);
  const block = at(rotated, rotatedSize(inputs));
  const words = quantised ? quantisedWords(inputs) : inputs;
  const factors = inputFactorsOf(packed, outputs, inputs);
  // Each tile's rows are interleaved word by word.
  for (let first = 0; first < height; first += step) {
    const count = min(step, height - first);
    const source = at(x, (top + first) * inputs);
    const target = at(block, first * words);
    if (count < step) memory.fill(target, 0, at(0, step * words));
    if (!quantised) transpose(source, inputs, target, step, count, inputs);
    for (let i = 0; quantised && i < count; i++) {
      const scale = rotateRow(at(source, i * inputs), inputs, factors, rotated);
      quantiseRow(rotated, rotatedSize(inputs), scale, false, at(target, i), step * 4);
      store<f32>(at(rowUnits, first + i), f32(1) / scale);
    }
  }

  for (let left = from; left < to; left += STRIP) {
    const width = min(STRIP, to - left);
    let column = 0;
    for (; height <= FEW_ROWS && column + WIDE <= width; column += WIDE) {
      const panel = panelOf(packed, left + column, inputs, quantised);
      multiplyRows(kind, block, panel, at(sums, column), height, words);
    }
    for (; column < width; column += PANEL) {
      const panel = panelOf(packed, left + column, inputs, quantised);
      if (kind === BYTES) multiplyBytes(block, panel, at(sums, column), height, words);
      else if (kind === SHORTS) multiplyShorts(block, panel, at(sums, column), height, words);
      else multiplyFloats(block, panel, at(sums, column), height, words);
    }
    const biases = bias ? at(bias, left) : zeros;
    const target = at(out, top * outputs + left);
    const units = at(unitsOf(packed, outputs, inputs), left);
    const offsets = at(offsetsOf(packed, outputs, inputs), left);
    for (let row = 0; row < height; row++) {
      const source = at(sums, row * STRIP);
      const values = at(target, row * outputs);
      const unit = at(rowUnits, row);
      if (!quantised)
        finishRow(false, withGelu, source, unit, units, offsets, biases, values, width);
      else if (withGelu) finishRow(true, true, source, unit, units, offsets, biases, values, width);
      else finishRow(true, false, source, unit, units, offsets, biases, values, width);
    }
    for (let row = 0; activation > GELU && row < height; row++) {
      const values = at(target, row * outputs);
      activateRow(activation, values, 0, values, width);
    }
  }
}

// One function for each kind, or the optimiser would merge the calls and branch in the inner loop.
function multiplyBytes(block: usize, panel: usize, sums: usize, height: i32, words: i32): void {
  multiplyPanel(BYTES, block, panel, sums, height, words);
}

function multiplyShorts(block: usize, panel: usize, sums: usize, height: i32, words: i32): void {
  multiplyPanel(SHORTS, block, panel, sums, height, words);
}

function multiplyFloats(block: usize, panel: usize, sums: usize, height: i32, words: i32): void {
  multiplyPanel(FLOATS, block, panel, sums, height, words);
}

function multiplyRows(
  kind: i32,
  block: usize,
  panel: usize,
  sums: usize,
  height: i32,
  words: i32,
): void {
  const step = at(0, tileHeight(kind));
  for (let row = 0; row < height; row++) {
    const target = at(sums, row * STRIP);
    if (kind === BYTES) wideRow(BYTES, at(block, row), step, panel, words, target);
    else if (kind === SHORTS) wideRow(SHORTS, at(block, row), step, panel, words, target);
    else wideRow(FLOATS, at(block, row), step, panel, words, target);
  }
}

/** @inline */
function tileHeight(kind: i32): i32 {
  return ASC_FEATURE_RELAXED_SIMD && kind !== SHORTS ? 6 : 4;
}

/** @inline */
function multiplyPanel(
  kind: i32,
  block: usize,
  panel: usize,
  sums: usize,
  height: i32,
  words: i32,
): void {
  const step = tileHeight(kind);
  for (let row = 0; row < height; row += step) {
    const target = at(sums, row * STRIP);
    tile(
      kind,
      step === 6,
      at(block, row * words),
      4,
      8,
      12,
      step * 4,
      panel,
      PANEL * 4,
      words,
      target,
      STRIP * 4,
    );
  }
}

/** Scales one row of a strip, if it is quantised, and applies the bias and activation. @inline */
function finishRow(
  quantised: bool,
  withGelu: bool,
  sums: usize,
  rowUnit: usize,
  units: usize,
  offsets: usize,
  biases: usize,
  out: usize,
  width: i32,
): void {
  const scale = quantised ? v128.load32_splat(rowUnit) : f32x4.splat(1);
  const a = constant(ROUGH_GELU, 0);
  const b = constant(ROUGH_GELU, 1);
  const c = constant(ROUGH_GELU, 2);
  const d = constant(ROUGH_GELU, 3);
  const lowest = constant(ROUGH_GELU, 4);
  for (let i = 0; i < width; i += 4) {
    let sum = v128.load(at(sums, i));
    if (quantised) {
      sum = f32x4.convert_i32x4_s(i32x4.sub(sum, v128.load(at(offsets, i))));
      sum = f32x4.mul(sum, v128.load(at(units, i)));
    }
    sum = madd(sum, scale, v128.load(at(biases, i)));
    if (withGelu) sum = quantised ? roughGelu(sum, a, b, c, d, lowest) : geluOf(sum);
    storePart(out, i, width, sum);
  }
}
