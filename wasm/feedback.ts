/**
 * Rounds a weight so that its errors cancel on typical inputs. An activation's rounding error is new
 * at every token and averages out over a note, but a weight's is the same at all of them. So inputs
 * are rounded a step at a time, and later steps make up for the error so far, as in GPTQ. Here that
 * error is measured on a few probes only, which makes it cheap enough to do at every load.
 *
 * The table is the probes, [inputs, PROBES], then the gains, [PROBES, inputs], both rotated.
 */
import { transpose } from './copy';
import { inputFactorsOf } from './pack';
import { rotate, rotatedSize } from './rotate';
import { at, dot, madd } from './simd';
import { PANEL, multiply } from './tile';

const PROBES = 16;
/** Rows that are probes by themselves: a text's last two tokens and its first, on which attention rests. */
const SINGLES = 3;
const STEP = 16;
/** What moving a weight costs on all other inputs, where one row of the sample counts 1. */
const DAMPING: f32 = 0.3;

export function feedbackWords(inputs: i32): i32 {
  return (2 * rotatedSize(inputs) + PROBES + 1) * PROBES;
}

/** Fills `table` from row-major `sample`. `balance` comes first. */
export function prepareFeedback(
  sample: usize,
  rows: i32,
  packed: usize,
  outputs: i32,
  inputs: i32,
  table: usize,
): void {
  const padded = rotatedSize(inputs);
  const gains = at(table, padded * PROBES);
  const inverse = at(gains, padded * PROBES);
  memory.fill(table, 0, at(0, feedbackWords(inputs)));

  // Each other probe is the sum of a run of rows, which is what pooling sees.
  for (let i = 0; i < rows; i++) {
    const probe =
      i < SINGLES ? i : SINGLES + ((i - SINGLES) * (PROBES - SINGLES)) / (rows - SINGLES);
    const row = at(sample, ((i + 2 * rows - 2) % rows) * inputs);
    rotate(row, inputs, inputFactorsOf(packed, outputs, inputs), table);
    const length = sqrt<f32>(dot(table, table, padded));
    addScaled(at(gains, probe * padded), table, 1 / max<f32>(length, 1e-15), padded);
  }
  transpose(gains, padded, table, PROBES, PROBES, padded);

  // A step's gains are its share of the least-squares correction by all inputs from it on.
  const solved = at(inverse, PROBES * PROBES);
  for (let i = 0; i < PROBES; i++) store<f32>(at(inverse, i * (PROBES + 1)), 1 / DAMPING);
  for (let first = padded - STEP; first >= 0; first -= STEP) {
    for (let i = first; i < first + STEP; i++) include(inverse, at(table, i * PROBES), solved);
    for (let i = first; i < first + STEP; i++) {
      solve(inverse, at(table, i * PROBES), solved);
      for (let j = 0; j < PROBES; j++) {
        store<f32>(at(gains, j * padded + i), load<f32>(at(solved, j)));
      }
    }
  }
}

/** Sherman and Morrison's update of a symmetric matrix's inverse, for the addition of `x · xᵀ`. */
function include(inverse: usize, x: usize, solved: usize): void {
  solve(inverse, x, solved);
  const scale: f32 = -1 / (1 + dot(x, solved, PROBES));
  for (let j = 0; j < PROBES; j++) {
    addScaled(at(inverse, j * PROBES), solved, scale * load<f32>(at(solved, j)), PROBES);
  }
}

function solve(inverse: usize, x: usize, solved: usize): void {
  for (let i = 0; i < PROBES; i += 4) {
    let sum = f32x4.splat(0);
    for (let j = 0; j < PROBES; j++) {
      sum = madd(v128.load32_splat(at(x, j)), v128.load(at(inverse, j * PROBES + i)), sum);
    }
    v128.store(at(solved, i), sum);
  }
}

/** @inline */
function addScaled(target: usize, source: usize, scale: f32, size: i32): void {
  const factor = f32x4.splat(scale);
  for (let i = 0; i < size; i += 4) {
    v128.store(at(target, i), madd(v128.load(at(source, i)), factor, v128.load(at(target, i))));
  }
}

export const FEEDBACK_SCRATCH = PANEL * (2 * PROBES + STEP);

/** Multiplies each of a panel's rotated `rows` by its scale, and rounds it to within `levels`. */
export function roundWithFeedback(
  rows: usize,
  padded: i32,
  scales: usize,
  levels: f32,
  table: usize,
  scratch: usize,
): void {
  const gains = at(table, padded * PROBES);
  const owed = scratch;
  const added = at(owed, PANEL * PROBES);
  const changes = at(added, PANEL * PROBES);
  const highest = f32x4.splat(levels);
  const lowest = f32x4.splat(-levels);
  memory.fill(owed, 0, at(0, PANEL * PROBES));
  for (let first = 0; first < padded; first += STEP) {
    multiply(false, owed, PROBES, 1, at(gains, first), padded, changes, STEP, PANEL, STEP, PROBES);
    for (let row = 0; row < PANEL; row++) {
      const scale = v128.load32_splat(at(scales, row));
      for (let i = 0; i < STEP; i += 4) {
        const value = at(rows, row * padded + first + i);
        const change = at(changes, row * STEP + i);
        const exact = f32x4.mul(v128.load(value), scale);
        const wanted = f32x4.nearest(f32x4.add(exact, v128.load(change)));
        const whole = f32x4.pmin(f32x4.pmax(wanted, lowest), highest);
        v128.store(value, whole);
        v128.store(change, f32x4.sub(exact, whole));
      }
    }
    const probes = at(table, first * PROBES);
    multiply(false, changes, STEP, 1, probes, PROBES, added, PROBES, PANEL, PROBES, STEP);
    addScaled(owed, added, 1, PANEL * PROBES);
  }
}
