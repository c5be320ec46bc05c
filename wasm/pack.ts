/**
 * The layout of a frozen weight. It is cut into panels of 8 outputs, and a panel is [words, 8], so
 * that a tile reads it front to back. After the panels of a quantised weight come each output's
 * unit, what the activations' offset adds to each output's sum, and each input's two factors.
 */
import { gather, transpose } from './copy';
import { FEEDBACK_SCRATCH, roundWithFeedback } from './feedback';
import {
  levelsOf,
  loadWeights,
  offsetSum,
  quantiseRow,
  quantisedWords,
  rotateRow,
} from './quantise';
import { ROTATION_GAIN, rotateBack, rotatedSize } from './rotate';
import { at, roundUp, storePart } from './simd';
import { PANEL } from './tile';

const WORD_STEP: usize = PANEL * 4;

/** The panel that starts with `output`. @inline */
export function panelOf(packed: usize, output: i32, inputs: i32, quantised: bool): usize {
  return at(packed, output * (quantised ? quantisedWords(inputs) : inputs));
}

/** @inline */
export function unitsOf(packed: usize, outputs: i32, inputs: i32): usize {
  return panelOf(packed, roundUp(outputs, PANEL), inputs, true);
}

/** @inline */
export function offsetsOf(packed: usize, outputs: i32, inputs: i32): usize {
  return at(unitsOf(packed, outputs, inputs), roundUp(outputs, PANEL));
}

/** @inline */
export function inputFactorsOf(packed: usize, outputs: i32, inputs: i32): usize {
  return at(offsetsOf(packed, outputs, inputs), roundUp(outputs, PANEL));
}

/** @inline */
export function weightFactorsOf(packed: usize, outputs: i32, inputs: i32): usize {
  return at(inputFactorsOf(packed, outputs, inputs), rotatedSize(inputs));
}

export function packedWords(outputs: i32, inputs: i32, quantised: bool): i32 {
  if (!quantised) return roundUp(outputs, PANEL) * inputs;
  return i32(weightFactorsOf(0, outputs, inputs) >> 2) + rotatedSize(inputs);
}

export function packScratch(inputs: i32): usize {
  return at(0, PANEL * (rotatedSize(inputs) + 1) + FEEDBACK_SCRATCH);
}

/**
 * Packs outputs `from` to `to` of a strided weight. `from` starts a panel. `balance` comes first,
 * and `feedback` is the table from `prepareFeedback`, or 0.
 */
export function pack(
  from: i32,
  to: i32,
  scratch: usize,
  weight: usize,
  outputStride: i32,
  inputStride: i32,
  packed: usize,
  outputs: i32,
  inputs: i32,
  quantised: bool,
  feedback: usize,
): void {
  const padded = rotatedSize(inputs);
  const scales = at(scratch, PANEL * padded);
  for (let first = from; first < to; first += PANEL) {
    const count = min(PANEL, outputs - first);
    const panel = panelOf(packed, first, inputs, quantised);
    if (count < PANEL) memory.fill(scratch, 0, packScratch(inputs));
    gather(
      at(weight, first * outputStride),
      outputStride,
      inputStride,
      scratch,
      padded,
      count,
      inputs,
    );
    if (!quantised) {
      transpose(scratch, padded, panel, PANEL, PANEL, inputs);
      continue;
    }
    const factors = weightFactorsOf(packed, outputs, inputs);
    for (let i = 0; i < PANEL; i++) {
      const row = at(scratch, i * padded);
      store<f32>(at(scales, i), rotateRow(row, inputs, factors, row));
    }
    if (feedback) {
      roundWithFeedback(scratch, padded, scales, levelsOf(padded), feedback, at(scales, PANEL));
    }
    for (let i = 0; i < PANEL; i++) {
      const scale = load<f32>(at(scales, i));
      const row = at(scratch, i * padded);
      quantiseRow(row, padded, feedback ? 1 : scale, true, at(panel, i), WORD_STEP);
      store<f32>(at(unitsOf(packed, outputs, inputs), first + i), f32(1) / scale / ROTATION_GAIN);
      store<i32>(
        at(offsetsOf(packed, outputs, inputs), first + i),
        offsetSum(at(panel, i), padded, WORD_STEP),
      );
    }
  }
}

/** Recovers outputs `from` to `to` as rows of an f32 [outputs, inputs] matrix. */
export function unpack(
  from: i32,
  to: i32,
  scratch: usize,
  packed: usize,
  weight: usize,
  outputs: i32,
  inputs: i32,
  quantised: bool,
): void {
  const padded = rotatedSize(inputs);
  for (let first = from; first < to; first += PANEL) {
    const count = min(PANEL, outputs - first);
    const panel = panelOf(packed, first, inputs, quantised);
    if (!quantised) {
      transpose(panel, PANEL, at(weight, first * inputs), inputs, inputs, count);
      continue;
    }
    for (let output = first; output < first + count; output++) {
      const unit = v128.load32_splat(at(unitsOf(packed, outputs, inputs), output));
      for (let i = 0; i < padded; i += 4) {
        const values = loadWeights(at(panel, output - first), i, WORD_STEP);
        v128.store(at(scratch, i), f32x4.mul(f32x4.convert_i32x4_s(values), unit));
      }
      rotateBack(
        scratch,
        padded,
        weightFactorsOf(packed, outputs, inputs),
        inputFactorsOf(packed, outputs, inputs),
      );
      const row = at(weight, output * inputs);
      for (let i = 0; i < inputs; i += 4) storePart(row, i, inputs, v128.load(at(scratch, i)));
    }
  }
}
