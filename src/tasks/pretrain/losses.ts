/** A step's loss: the mean over the tokens to predict, plus a weighted loss on the passages' mean states. */
import * as tf from '@tensorflow/tfjs';
import type { Scalar, Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { randomWeight } from '../../model/adapters/lora.ts';
import { batches } from '../../model/batches.ts';
import { encode, type Encoder } from '../../model/encoder.ts';
import { indices } from '../../model/input.ts';
import { sum } from '../../numbers.ts';
import { Random } from '../../random.ts';
import { crossEntropy } from '../../tensor/ops/cross-entropy.ts';
import { embed } from '../../tensor/ops/embed.ts';
import { joinColumns } from '../../tensor/ops/join.ts';
import { linear } from '../../tensor/ops/linear.ts';
import { pool } from '../../tensor/ops/pool.ts';
import { endToEnd, packSequences } from '../../tensor/ops/sequences.ts';
import { offTape } from '../../tensor/tape.ts';
import { infoNce } from '../../train/contrastive.ts';
import type { Objective } from '../../train/loop.ts';
import type { Parameters } from '../../train/optimiser.ts';
import type { TunedHead } from './head.ts';
import type { Passage } from './passages.ts';

/** CLIP's. */
const FIRST_TEMPERATURE = 0.07;
const LEAST_TEMPERATURE = 0.01;

export interface Learner {
  /** Without an adapter, only the head learns. */
  readonly encoder: Encoder;
  readonly head: TunedHead;
  readonly extra?: Extra;
}

/** A loss that is added to the language loss. Its parameters are not saved. */
export interface Extra {
  readonly weight: number;
  readonly parameters: Parameters;
  /** Whether it compares passages, so that a step cannot be cut into parts. */
  readonly compares: boolean;
  /** The share of a step's loss that comes from `part`, whose mean states are `means`. */
  loss(means: Tensor2D, part: Part): Scalar;
}

/** Some of a step's passages. */
export interface Part {
  readonly passages: readonly Passage[];
  readonly step: readonly Passage[];
  /** How many the step has. */
  readonly parts: number;
}

export function spanContrast(weight: number): Extra {
  const logSharpness = tf.scalar(-Math.log(FIRST_TEMPERATURE));
  return {
    weight,
    parameters: { tensors: [logSharpness], rate: 1e-2, decay: 0 },
    compares: true,
    loss(means, { passages }) {
      const sharpness = tf.minimum<Scalar>(tf.exp(logSharpness), 1 / LEAST_TEMPERATURE);
      const notes = passages.map(({ note }) => note);
      return infoNce(means, notes, sharpness);
    },
  };
}

/** The mean is over the passages that have a category. */
export function categoryLoss(weight: number, categories: number, width: number): Extra {
  const matrix = tf.tensor2d(randomWeight(categories, width, new Random(0)), [categories, width]);
  const bias = tf.zeros<tf.Rank.R1>([categories]);
  return {
    weight,
    parameters: { tensors: [matrix, bias], rate: 2e-3, decay: 0 },
    compares: false,
    loss(means, { passages, step }) {
      const known = step.filter(({ category }) => category >= 0).length;
      const labels = Int32Array.from(passages, ({ category }) => Math.max(0, category));
      const shares = passages.map(({ category }) => (category < 0 ? 0 : 1 / known));
      return tf.sum(tf.mul(crossEntropy(linear(means, matrix, { bias }), indices(labels)), shares));
    },
  };
}

function tokensOf(passages: readonly Passage[]): number {
  return sum(passages, ({ ids }) => ids.length);
}

export function cutPassages(passages: readonly Passage[]): Passage[][] {
  return [...batches(passages, ({ ids }) => ids.length)];
}

export function cutStep({ extra }: Learner, step: readonly Passage[]): Part[] {
  const cut = extra?.compares ? [step] : cutPassages(step);
  return cut.map((passages) => ({ passages, step, parts: cut.length }));
}

/**
 * The passages' states, and a loss for each of their targets, if they have any. Only the rows with a
 * target go through the head. There is no dropout: a run reads its text too few times to need it.
 */
export function readPassages(
  { encoder, head }: Learner,
  passages: readonly Passage[],
): { states: Tensor2D; losses?: Tensor1D } {
  const read = (): Tensor2D => encode({ ...encoder, globalTokens: 0 }, passages);
  const states = encoder.adapter ? read() : offTape(read);
  const runs = endToEnd(passages.map(({ ids }) => ids.length));
  const rows = passages.flatMap((passage, i) => passage.rows.map((row) => runs[i].start + row));
  if (rows.length === 0) return { states };
  const targets = Int32Array.from(passages.flatMap((passage) => passage.targets));
  return { states, losses: head.losses(embed(states, indices(Int32Array.from(rows))), targets) };
}

export function objectiveOf(learner: Learner): Omit<Objective<Part>, 'nextBatch' | 'parameters'> {
  const { extra, encoder } = learner;
  const { width } = encoder.checkpoint.config;

  /** A row for each passage: its mean state, and then an equal share of their summed language loss. */
  const summarise = (passages: readonly Passage[]): Tensor2D => {
    const { states, losses } = readPassages(learner, passages);
    const means = pool(states, packSequences(passages.map(({ ids }) => ids.length)));
    const even = tf.fill<tf.Rank.R2>([passages.length, 1], 1 / passages.length);
    return joinColumns(means, tf.mul(even, losses ? tf.sum(losses) : 0));
  };

  /** The loop takes the mean over a step's parts, so each is scaled to make that their sum. */
  const lossOf = (summary: Tensor2D, part: Part): Scalar => {
    const [means, shares] = tf.split<Tensor2D>(summary, [width, 1], 1);
    const targets = sum(part.step, ({ rows }) => rows.length);
    const language = tf.div(tf.sum(shares), Math.max(1, targets));
    const added = extra ? tf.mul(extra.loss(means, part), extra.weight) : 0;
    return tf.mul(tf.add(language, added), part.parts);
  };

  return {
    tokens: ({ passages }) => tokensOf(passages),
    losses: (parts) =>
      tf.stack(parts.map((part) => lossOf(summarise(part.passages), part))) as Tensor1D,
    ...(extra?.compares && {
      inPieces: (part) => ({
        pieces: cutPassages(part.passages).map((piece) => () => summarise(piece)),
        loss: (summary) => lossOf(summary, part),
      }),
    }),
  };
}
