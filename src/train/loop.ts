/** The one training loop. A task supplies examples and a loss; everything else happens here. */
import * as tf from '@tensorflow/tfjs';
import type { Scalar, Tensor, Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { batches } from '../model/batches.ts';
import { replay, type Replayable } from '../model/replay.ts';
import { Random } from '../random.ts';
import { batchTokens } from '../tensor/device.ts';
import { DivergedError, NotFiniteError } from '../tensor/faults.ts';
import { differentiate } from '../tensor/tape.ts';
import { keepPace } from '../tensor/webgpu/pace.ts';
import { Adafactor } from './adafactor.ts';
import { AdamW } from './adamw.ts';
import { LossLog, type Point } from './loss-log.ts';
import type { OptimiserName } from './methods.ts';
import type { OptimiserState, Parameters } from './optimiser.ts';

export interface Objective<Example> {
  readonly parameters: readonly Parameters[];
  /** The examples of the next step. */
  nextBatch(): readonly Example[];
  tokens(example: Example): number;
  /** One loss for each example. `noise` seeds dropout. */
  losses(examples: readonly Example[], noise: Random): Tensor1D;
  /** The same loss, for an example of more than `budget` tokens. Without it, that one goes whole. */
  inPieces?(example: Example, budget: number): Replayable;
  /** A score on held-out documents, the higher the better. Absent if there are too few. */
  validate?(): Promise<number>;
}

/** For examples that do not fit in memory. Resuming does not read those of the steps already taken. */
export interface StreamedObjective<Example> extends Omit<Objective<Example>, 'nextBatch'> {
  /** The same for a step, which counts from 1, whatever was asked for before. */
  batchAt(step: number): Promise<readonly Example[]>;
}

export interface Schedule {
  readonly steps: number;
  readonly seed: number;
  /** The default is AdamW. */
  readonly optimiser?: OptimiserName;
  /** A step's share of the peak rate. The default is `rateShare`. */
  readonly share?: (step: number, steps: number) => number;
  /** Tokens in a micro-batch. The default suits the device. */
  readonly budget?: number;
  /** Where an earlier attempt at the same objective got to. */
  readonly from?: LoopState;
}

/** All that the steps still to come depend on, as plain data. */
export interface LoopState {
  readonly optimiser: OptimiserState;
  readonly losses: readonly Point[];
  readonly scores: readonly Point[];
  /** The parameters at the best of `scores`. */
  readonly best?: Float32Array;
}

export interface Observer {
  /** Awaited after every step, with the loss if it has just been read. True stops training. */
  afterStep(step: number, loss: Point | undefined): Promise<boolean>;
  /** Milliseconds between readings of the loss. The default reads it at every step. */
  readonly lossInterval?: number;
  onScore?(score: Point): void;
  /** Awaited whenever the state can be read: after each step whose loss was. */
  onState?(read: () => Promise<LoopState>): Promise<void>;
}

export interface Outcome {
  readonly losses: Point[];
  readonly ending: 'finished' | 'no-improvement' | 'stopped';
}

const OPTIMISERS = { adamw: AdamW, adafactor: Adafactor };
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
  objective: Objective<Example> | StreamedObjective<Example>,
  schedule: Schedule,
  observer: Observer,
): Promise<Outcome> {
  const { steps, seed, share = rateShare, budget = batchTokens(), from } = schedule;
  const optimiser = new OPTIMISERS[schedule.optimiser ?? 'adamw'](
    objective.parameters,
    from?.optimiser,
  );
  const log = new LossLog(observer.lossInterval ?? 0, from?.losses);
  const seeds = new Random(seed);
  const scores = [...(from?.scores ?? [])];
  let best = from?.best;
  let step = 1;
  let ending: Outcome['ending'] = 'finished';
  const take = (gradients: Tensor[], loss?: Scalar): void => {
    optimiser.accumulate(gradients);
    if (loss) log.add(loss);
  };
  try {
    for (; step <= steps && ending === 'finished'; step++) {
      // Steps already taken are drawn again, so that those to come get the same examples and noise.
      const drawn = 'nextBatch' in objective ? objective.nextBatch() : [];
      const noise = new Random(seeds.bits());
      if (step <= (from?.optimiser.steps ?? 0)) continue;
      if (misses(scores) === PATIENCE) {
        ending = 'no-improvement';
        break;
      }

      const examples = 'batchAt' in objective ? await objective.batchAt(step) : drawn;
      const mean = (losses: Tensor): Scalar => tf.mul(tf.sum(losses), 1 / examples.length);
      for (const part of batches(examples, (example) => objective.tokens(example), budget)) {
        if (objective.inPieces && objective.tokens(part[0]) > budget) {
          const work = objective.inPieces(part[0], budget);
          const loss = (encodings: Tensor2D): Scalar => mean(work.loss(encodings));
          await replay({ ...work, loss }, optimiser.tensors, noise, take);
          continue;
        }
        tf.tidy(() => {
          const loss = (): Scalar => mean(objective.losses(part, noise));
          const { value, gradients } = differentiate(loss, optimiser.tensors);
          take(gradients, value);
        });
      }
      await optimiser.step(share(step, steps));
      await keepPace();
      const loss = await log.readIfDue(step, step === steps);
      if (await observer.afterStep(step, loss)) ending = 'stopped';

      if (objective.validate && isValidated(step, steps) && ending !== 'stopped') {
        const score = { step, value: await objective.validate() };
        scores.push(score);
        observer.onScore?.(score);
        if (misses(scores) === 0) best = await optimiser.snapshot();
      }
      if (loss && ending !== 'stopped') {
        await observer.onState?.(async () => ({
          optimiser: await optimiser.state(),
          losses: [...log.points],
          scores: [...scores],
          best,
        }));
      }
    }
    if (best && misses(scores) > 0) optimiser.restore(best);
    // No loss has seen the last update, and a read throws unless every value is finite.
    else await optimiser.snapshot();
    return { losses: log.points, ending };
  } catch (error) {
    // A first loss that is not finite owes nothing to the learning rate.
    const hasLearned = step > 1 || log.points.length > 0;
    throw error instanceof NotFiniteError && hasLearned
      ? new DivergedError(Math.min(step, steps))
      : error;
  } finally {
    optimiser.dispose();
    log.dispose();
  }
}

function isValidated(step: number, steps: number): boolean {
  return Math.floor((step * VALIDATIONS) / steps) > Math.floor(((step - 1) * VALIDATIONS) / steps);
}

/** How many validations have come since the best. */
function misses(scores: readonly Point[]): number {
  const values = scores.map(({ value }) => value);
  return values.length - 1 - values.lastIndexOf(Math.max(...values));
}
