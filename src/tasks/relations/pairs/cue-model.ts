/** Logistic regression on named cues, each of which an example has or lacks. It needs no tensors. */
import type { StoredTensors } from '../../../model/safetensors.ts';
import { Random } from '../../../random.ts';
import { softmaxInPlace } from '../../../train/logistic-math.ts';
import { MIN_PATIENTS, type Pause } from '../../classify/baseline-terms.ts';

export interface CueExample {
  /** From `Cues.row`. */
  readonly row: Int32Array;
  readonly label: number;
}

const MOST_CUES = 2 ** 17;
const PASSES = 6;
const RATE = 0.05;
/** The share of an example's cues that each step hides, so that none is leant on alone. */
const DROPOUT = 0.3;
/** Slows a cue's first steps, which Adagrad would take at the full rate on any evidence. */
const CAUTION = 0.1;

export class Cues {
  private readonly ids: Map<string, number>;

  constructor(readonly list: readonly string[]) {
    this.ids = new Map(list.map((cue, id) => [cue, id]));
  }

  /** Those that several owners share, since a rarer one could identify someone. */
  static async shared<Item>(
    byOwner: Iterable<readonly Item[]>,
    cuesOf: (item: Item) => readonly string[],
    pause: Pause,
  ): Promise<Cues> {
    const owners = new Map<string, number>();
    for (const items of byOwner) {
      for (const cue of new Set(items.flatMap(cuesOf))) owners.set(cue, (owners.get(cue) ?? 0) + 1);
      await pause();
    }
    const shared = [...owners].filter(([, count]) => count >= MIN_PATIENTS);
    const commonest = shared.sort((a, b) => b[1] - a[1]).slice(0, MOST_CUES);
    // In the order of first sight, the cues would spell out the first note.
    return new Cues(commonest.map(([cue]) => cue).sort());
  }

  row(cues: readonly string[]): Int32Array {
    const ids = new Set<number>();
    for (const cue of cues) ids.add(this.ids.get(cue) ?? -1);
    ids.delete(-1);
    return Int32Array.from(ids);
  }
}

export class CueModel {
  /** @param weights [cues + 1, classes]. The last row is the bias. */
  constructor(
    readonly cues: Cues,
    private readonly classes: number,
    private readonly weights: Float32Array,
  ) {}

  /** By Adagrad, which suits cues of very different frequencies. */
  static async fit(
    cues: Cues,
    classes: number,
    examples: readonly CueExample[],
    pause: Pause,
  ): Promise<CueModel> {
    const bias = cues.list.length;
    const weights = new Float32Array((bias + 1) * classes);
    const squares = new Float32Array(weights.length).fill(CAUTION);
    const random = new Random(0);
    const errors = new Float64Array(classes);
    for (let pass = 0; pass < PASSES; pass++) {
      await pause();
      for (const { row, label } of random.shuffled(examples)) {
        const kept = [bias];
        for (const cue of row) if (random.uniform() >= DROPOUT) kept.push(cue);
        errors.fill(0);
        for (const cue of kept) {
          for (let c = 0; c < classes; c++) errors[c] += weights[cue * classes + c];
        }
        softmaxInPlace(errors);
        errors[label] -= 1;
        for (const cue of kept) {
          for (let c = 0, at = cue * classes; c < classes; c++, at++) {
            weights[at] -= (RATE * errors[c]) / Math.sqrt((squares[at] += errors[c] ** 2));
          }
        }
      }
    }
    const expected = weights.map((value, at) => (at < bias * classes ? 1 - DROPOUT : 1) * value);
    return new CueModel(cues, classes, expected);
  }

  logits(row: Int32Array): Float32Array {
    const { weights, classes } = this;
    const logits = weights.slice(-classes);
    for (const cue of row)
      for (let c = 0; c < classes; c++) logits[c] += weights[cue * classes + c];
    return logits;
  }

  get stored(): StoredTensors[string] {
    return { shape: [this.cues.list.length + 1, this.classes], values: this.weights };
  }
}
