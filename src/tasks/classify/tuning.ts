/** How the adapter learns to classify, on passages drawn from the notes: with a head, or by contrast. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { Window } from '../../model/sequence.ts';
import { Random } from '../../random.ts';
import { crossEntropy } from '../../tensor/ops/cross-entropy.ts';
import { matmul } from '../../tensor/ops/matmul.ts';
import { balancedStream, streamShares } from '../../train/balance.ts';
import { contrastive, type Embeddable } from '../../train/contrastive.ts';
import type { LinearHead } from '../../train/logistic.ts';
import type { Objective } from '../../train/loop.ts';
import { balancedCosts, hasLabel, isMultiLabel, type Target } from '../../train/targets.ts';
import { adapterParameters } from '../adapters.ts';
import type { Note } from './notes.ts';
import type { ClassifyOptions } from './options.ts';
import { drawPassages } from './passages.ts';
import { embedGroups, groupTokens, type Reader } from './reader.ts';

/** The head starts out fitted, so it only has to follow the adapter. */
const HEAD_RATE = 1e-3;

interface Example {
  readonly windows: Window[];
  /** Its index in the notes. */
  readonly note: number;
}

export interface Tuning extends Objective<unknown> {
  /** The head as it is now, if one trains. */
  head?(): Promise<LinearHead>;
  dispose(): void;
}

/** The adapter and the head together. A manual verbalizer is a head that stays as it is. */
export function tuning(
  reader: Reader,
  notes: readonly Note[],
  start: LinearHead,
  options: ClassifyOptions,
): Tuning {
  const random = new Random(options.seed + 1);
  const passages = passagesOf(reader, notes, options, random);
  const stream = balancedStream([...notes.keys()], (i) => notes[i].label, random);
  const classes = start.bias.length;
  const loss = lossFor(
    notes.map(({ label }) => label),
    classes,
  );
  // Copies, because training changes them in place.
  const weight = tf.tensor2d(start.weight.slice(), [classes, start.weight.length / classes]);
  const bias = tf.tensor1d(start.bias.slice());
  const head = { tensors: [weight, bias], rate: HEAD_RATE, decay: 0 };

  const objective: Objective<Example> = {
    parameters: [
      adapterParameters(reader.encoder, options),
      ...(options.verbalizer === 'manual' ? [] : [head]),
    ],
    nextBatch: () =>
      Array.from({ length: options.batchSize }, () => passages.draw(stream.next().value)),
    tokens: passages.tokens,
    losses: (examples, noise) =>
      loss(
        tf.add<Tensor2D>(matmul(passages.embed(examples, noise), weight, false, true), bias),
        examples.map(({ note }) => note),
      ),
  };
  return {
    ...objective,
    head: async () => ({
      weight: await weight.data<'float32'>(),
      bias: await bias.data<'float32'>(),
    }),
    dispose: () => tf.dispose([weight, bias]),
  };
}

/** SetFit: the adapter alone, on pairs of notes. */
export function contrastiveTuning(
  reader: Reader,
  notes: readonly Note[],
  options: ClassifyOptions,
): Tuning {
  const random = new Random(options.seed + 1);
  const targets = notes.map(({ label }) => label);
  return {
    ...contrastive(passagesOf(reader, notes, options, random), targets, options.batchSize, random),
    parameters: [adapterParameters(reader.encoder, options)],
    dispose() {},
  };
}

function passagesOf(
  reader: Reader,
  notes: readonly Note[],
  { sampleTokens }: ClassifyOptions,
  random: Random,
): Embeddable<Example> {
  const { tokenizer } = reader.encoder.checkpoint;
  return {
    draw(note) {
      const passages = drawPassages(tokenizer.encode(notes[note].text).ids, sampleTokens, random);
      return { note, windows: passages.flatMap((ids) => reader.cut(ids)) };
    },
    tokens: ({ windows }) => groupTokens(reader, windows),
    embed: (examples, noise) =>
      embedGroups(
        reader,
        examples.map(({ windows }) => windows),
        noise,
      ),
  };
}

/** Each note's loss, from its logits [notes, labels]. */
function lossFor(
  targets: readonly Target[],
  classes: number,
): (logits: Tensor2D, notes: number[]) => Tensor1D {
  if (!isMultiLabel(targets)) {
    return (logits, notes) =>
      crossEntropy(
        logits,
        tf.tensor1d(
          notes.map((i) => targets[i] as number),
          'int32',
        ),
      );
  }
  // The stream cannot also balance each label's absence with its presence, which the head expects.
  const shares = streamShares(targets);
  const costs = balancedCosts(targets, classes, shares);
  return (logits, notes) => {
    const grid = (cell: (note: number, label: number) => number): Tensor2D =>
      tf.tensor2d(notes.map((note) => costs.map((_, label) => cell(note, label))));
    const against = tf.mul(
      logits,
      grid((note, label) => (hasLabel(targets[note], label) ? -1 : 1)),
    );
    const weights = grid((note, label) => costs[label][note] / shares[note] / classes);
    return tf.sum(tf.mul(tf.softplus(against), weights), 1);
  };
}
