/** The one training loop. A task supplies examples and a loss; everything else happens here. */
import * as tf from '@tensorflow/tfjs';
import type { Scalar, Tensor1D } from '@tensorflow/tfjs';
import { UserError } from '../errors.ts';
import { batches } from '../model/batches.ts';
import { Random } from '../random.ts';
import { differentiate } from '../tensor/tape.ts';
import { AdamW, type Parameters } from './adamw.ts';

export interface Objective<Example> {
  readonly parameters: readonly Parameters[];
  /** The examples of the next step. */
  nextBatch(): readonly Example[];
  tokens(example: Example): number;
  /** One loss for each example. `noise` seeds dropout. */
  losses(examples: readonly Example[], noise: Random): Tensor1D;
  /** A score on held-out documents, the higher the better. Absent if there are too few. */
  validate?(): Promise<number>;
}

export interface Schedule {
  readonly steps: number;
  readonly seed: number;
  /** Tokens in a micro-batch. The default suits the device. */
  readonly budget?: number;
}

export interface LossPoint {
  readonly step: number;
  /** The mean since the point before. */
  readonly value: number;
}

export interface Observer {
  /** Awaited after every step, with the loss if it has just been read. True stops training. */
  afterStep(step: number, loss: LossPoint | undefined): Promise<boolean>;
  /** Milliseconds between readings of the loss. The default reads it at every step. */
  readonly lossInterval?: number;
}

export interface Outcome {
  readonly losses: LossPoint[];
  readonly ending: 'finished' | 'no-improvement' | 'stopped';
}

const WARM_UP = 0.1;
/** How many times a run is validated, at even intervals. */
export const VALIDATIONS = 6;
/** Validations in a row without a new best that end a run. */
const PATIENCE = 3;

/** Rises in a line over the warm-up, then falls in a line towards zero. `step` counts from 1. */
export function rateShare(step: number, steps: number): number {
  const warmUp = Math.ceil(WARM_UP * steps);
  return Math.min(step / warmUp, (steps - step + 1) / (steps - warmUp + 1));
}

/** Trains the parameters in place. With validation, they end as they were at their best. */
export async function runLoop<Example>(
  objective: Objective<Example>,
  { steps, seed, budget }: Schedule,
  observer: Observer,
): Promise<Outcome> {
  const optimiser = new AdamW(objective.parameters);
  const noise = new Random(seed);
  const log = new LossLog(observer.lossInterval ?? 0);
  const best = { score: -Infinity, misses: 0, snapshot: undefined as Tensor1D | undefined };
  let ending: Outcome['ending'] = 'finished';
  try {
    for (let step = 1; step <= steps && ending === 'finished'; step++) {
      const examples = objective.nextBatch();
      for (const part of batches(examples, (example) => objective.tokens(example), budget)) {
        tf.tidy(() => {
          const loss = (): Scalar =>
            tf.mul(tf.sum(objective.losses(part, noise)), 1 / examples.length);
          const { value, gradients } = differentiate(loss, optimiser.tensors);
          optimiser.accumulate(gradients);
          log.add(value);
        });
      }
      optimiser.step(rateShare(step, steps));
      if (await observer.afterStep(step, await log.readIfDue(step, step === steps)))
        ending = 'stopped';

      const due =
        Math.floor((step * VALIDATIONS) / steps) > Math.floor(((step - 1) * VALIDATIONS) / steps);
      if (!objective.validate || !due || ending === 'stopped') continue;
      const score = await objective.validate();
      if (score >= best.score) {
        best.snapshot?.dispose();
        Object.assign(best, { score, misses: 0, snapshot: optimiser.snapshot() });
      } else if (++best.misses === PATIENCE && step < steps) {
        ending = 'no-improvement';
      }
    }
    if (best.snapshot && best.misses > 0) optimiser.restore(best.snapshot);
    return { losses: log.points, ending };
  } finally {
    optimiser.dispose();
    log.dispose();
    best.snapshot?.dispose();
  }
}

/** Sums losses on the device and reads them seldom, because a read stalls a GPU. */
class LossLog {
  readonly points: LossPoint[] = [];
  private sum: Scalar | undefined;
  private lastRead = -Infinity;

  constructor(private readonly interval: number) {}

  add(loss: Scalar): void {
    const earlier = this.sum;
    this.sum = tf.keep(earlier ? tf.add<Scalar>(earlier, loss) : loss);
    earlier?.dispose();
  }

  async readIfDue(step: number, force: boolean): Promise<LossPoint | undefined> {
    if (!this.sum || (!force && performance.now() - this.lastRead < this.interval))
      return undefined;
    const [sum] = await this.sum.data();
    this.dispose();
    if (!Number.isFinite(sum)) {
      throw new UserError(`Training diverged at step ${step}; choose a lower learning rate.`);
    }
    const point = { step, value: sum / (step - (this.points.at(-1)?.step ?? 0)) };
    this.points.push(point);
    this.lastRead = performance.now();
    return point;
  }

  dispose(): void {
    this.sum?.dispose();
    this.sum = undefined;
  }
}
