/**
 * The product with a frozen weight. A task takes a block of rows through a range of outputs: it
 * quantises the rows, multiplies a strip of outputs at a time, and finishes each strip (scales,
 * bias, activation) while its sums are still in the first-level cache.
 */
import { geluOf } from './gelu';
import { offsetsOf, panelOf, unitsOf } from './pack';
import { quantiseRow, quantisedWords } from './quantise';
import { rotatedSize } from './rotate';
import { at, madd, roundUp, storePart } from './simd';
import { BYTES, PANEL, SHORTS, multiply, tile } from './tile';

/** A whole number of tiles of either height. */
const BLOCK = 48;
const STRIP = 64;
const HEIGHT = ASC_FEATURE_RELAXED_SIMD ? 6 : 4;

export function linearScratch(inputs: i32): usize {
  return at(0, BLOCK * (STRIP + 1 + quantisedWords(inputs)) + rotatedSize(inputs));
}

export function linearBlocks(rows: i32): i32 {
  return (rows + BLOCK - 1) / BLOCK;
}

/** Each block of rows is `parts` tasks, so that few rows still occupy every thread. */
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
  parts: i32,
  quantised: bool,
  withGelu: bool,
): void {
  const top = (task / parts) * BLOCK;
  const height = min(BLOCK, rows - top);
  const share = roundUp((outputs + parts - 1) / parts, 2 * PANEL);
  const from = (task % parts) * share;
  const to = min(outputs, from + share);
  const block = at(x, top * inputs);

  const sums = scratch;
  const rowUnits = at(sums, BLOCK * STRIP);
  const rotated = at(rowUnits, BLOCK);
  const integers = at(rotated, rotatedSize(inputs));
  const words = quantisedWords(inputs);
  // Each tile's rows are interleaved word by word.
  for (let row = 0; quantised && row < height; row++) {
    const target = at(integers, (row - (row % HEIGHT)) * words + (row % HEIGHT));
    const unit = quantiseRow(at(block, row * inputs), inputs, false, rotated, target, HEIGHT * 4);
    store<f32>(at(rowUnits, row), unit);
  }

  for (let left = from; left < to; left += STRIP) {
    const width = min(STRIP, to - left);
    for (let column = 0; column < width; column += PANEL) {
      const panel = panelOf(packed, left + column, inputs, quantised);
      const target = at(sums, column);
      if (quantised) multiplyIntegers(integers, panel, target, height, words);
      else multiply(false, block, inputs, 1, panel, PANEL, target, STRIP, height, PANEL, inputs);
    }
    finishStrip(
      sums,
      quantised ? rowUnits : 0,
      at(unitsOf(packed, outputs, inputs), left),
      at(offsetsOf(packed, outputs, inputs), left),
      bias ? at(bias, left) : 0,
      at(out, top * outputs + left),
      outputs,
      height,
      width,
      withGelu,
    );
  }
}

function multiplyIntegers(rows: usize, panel: usize, sums: usize, height: i32, words: i32): void {
  const kind = ASC_FEATURE_RELAXED_SIMD ? BYTES : SHORTS;
  for (let row = 0; row < height; row += HEIGHT) {
    const target = at(sums, row * STRIP);
    tile(
      kind,
      at(rows, row * words),
      4,
      8,
      12,
      HEIGHT * 4,
      panel,
      PANEL * 4,
      words,
      target,
      STRIP * 4,
    );
  }
}

/** `rowUnits` is 0 if the sums are floats already. */
function finishStrip(
  sums: usize,
  rowUnits: usize,
  units: usize,
  offsets: usize,
  bias: usize,
  out: usize,
  outStride: i32,
  height: i32,
  width: i32,
  withGelu: bool,
): void {
  for (let row = 0; row < height; row++) {
    const source = at(sums, row * STRIP);
    const target = at(out, row * outStride);
    const rowUnit = rowUnits ? v128.load32_splat(at(rowUnits, row)) : f32x4.splat(1);
    for (let i = 0; i < width; i += 4) {
      let sum = v128.load(at(source, i));
      if (rowUnits) {
        sum = f32x4.convert_i32x4_s(i32x4.sub(sum, v128.load(at(offsets, i))));
        sum = f32x4.mul(sum, v128.load(at(units, i)));
      }
      sum = madd(sum, rowUnit, bias ? v128.load(at(bias, i)) : f32x4.splat(0));
      storePart(
        target,
        i,
        width,
        withGelu ? (rowUnits ? geluOf(sum, true) : geluOf(sum, false)) : sum,
      );
    }
  }
}
