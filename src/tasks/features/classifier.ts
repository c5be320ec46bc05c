/** The second stage: from an answer's words to a class. Each feature has its own, on a shared base. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Adapter, TensorSource } from '../../model/adapter.ts';
import { loraAdapter, type LoraOptions } from '../../model/adapters/lora.ts';
import { chooseTargets } from '../../model/adapters/targets.ts';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { cutWindows, embedTexts, meanStates, toUnitLength } from '../../model/embeddings.ts';
import { sequenceLength, type Encoder, type Window } from '../../model/encoder.ts';
import { LowerLayers } from '../../model/lower-layers.ts';
import type { StoredTensors } from '../../model/safetensors.ts';
import { Random } from '../../random.ts';
import { contrastive } from '../../train/contrastive.ts';
import { argmax, dot, softmax } from '../../train/logistic-math.ts';
import { fitLogistic, type LinearHead } from '../../train/logistic.ts';
import { runLoop } from '../../train/loop.ts';
import { disposeAdapter } from '../adapters.ts';
import type { Example } from './examples.ts';

export interface Classifier {
  /** For each text, a score from 0 to 1 for each class, and last for "no result". */
  scores(texts: readonly string[]): Promise<ArrayLike<number>[]>;
  stored(): Promise<StoredTensors>;
  dispose(): void;
}

/** A reader's upper blocks look for an answer's ends. Its lowest still hold what words mean. */
const BLOCKS = 2;
const LORA: LoraOptions = { rank: 4, alpha: 8, dropout: 0, modules: ['value'], layers: 1 };
export const TUNING = { steps: 20, pairs: 16, rate: 1e-2 };
/**
 * Every example is right, so the penalty is eased until the head is this sure of each. Classes as
 * near as IIIA and IIIB need that; easing it for all would make a head too sure of new wordings.
 */
const STRENGTHS = [300, 3000, 30_000];
const SURE = 0.85;

/** The part of the base that classifiers read with. It shares the base's weights. */
export function phraseEncoder(checkpoint: Checkpoint): Checkpoint {
  const layers = Math.min(BLOCKS, checkpoint.config.layers);
  return { ...checkpoint, config: { ...checkpoint.config, layers } };
}

/** SetFit: contrastive tuning of the encoder on pairs of phrases, then a linear head. */
export async function trainSetFit(
  checkpoint: Checkpoint,
  examples: readonly Example[],
  classes: number,
  seed: number,
  onStep: () => Promise<void>,
): Promise<Classifier> {
  const random = new Random(seed);
  const adapter = loraAdapter(checkpoint.config, LORA, random, (_key, shape, initial) =>
    tf.tensor2d(initial(), shape),
  );
  try {
    await tune({ checkpoint, adapter }, examples, random, onStep);
    return await fitHead({ checkpoint, adapter }, examples, classes);
  } catch (error) {
    disposeAdapter(adapter);
    throw error;
  }
}

/** How many numbers that is. */
export function setFitSize({ config }: Checkpoint, classes: number): number {
  const sides = chooseTargets(config, LORA.modules, LORA.layers).map(
    (own) => own.inputs + own.outputs,
  );
  return LORA.rank * sides.reduce((sum, side) => sum + side, 0) + classes * (config.width + 1);
}

/** A linear head on the encoder as it is. */
export async function fitHead(
  encoder: Encoder,
  examples: readonly Example[],
  classes: number,
): Promise<Classifier> {
  const rows = await embedTexts(encoder, textsOf(examples));
  const labels = examples.map(({ label }) => label);
  const fit = ([strength, ...weaker]: readonly number[]): LinearHead => {
    const head = fitLogistic(rows, labels, classes, { strength });
    const isSure = rows.every((row, i) => probabilities(head, row)[labels[i]] >= SURE);
    return isSure || weaker.length === 0 ? head : fit(weaker);
  };
  return withHead(encoder, fit(STRENGTHS));
}

export function restoreSetFit(
  checkpoint: Checkpoint,
  classes: number,
  take: (key: string, shape: readonly number[]) => Float32Array,
): Classifier {
  const { config } = checkpoint;
  const head = { weight: take('weight', [classes, config.width]), bias: take('bias', [classes]) };
  const source: TensorSource = (key, shape) => tf.tensor2d(take(key, shape), shape);
  return withHead({ checkpoint, adapter: loraAdapter(config, LORA, new Random(0), source) }, head);
}

/** Only the class of the nearest phrase has a score, which is their cosine. Nothing is stored. */
export async function nearestPhrase(
  checkpoint: Checkpoint,
  examples: readonly Example[],
  classes: number,
): Promise<Classifier> {
  const raw = await embedTexts({ checkpoint }, textsOf(examples));
  // Short phrases share so much that, uncentred, any two are near.
  const mean = raw[0].map((_, i) => raw.reduce((sum, row) => sum + row[i], 0) / raw.length);
  const centred = (row: Float32Array): Float32Array =>
    toUnitLength(row.map((value, i) => value - mean[i]));
  const bank = raw.map(centred);
  const scoresOf = (row: Float32Array): Float64Array => {
    const cosines = bank.map((phrase) => dot(phrase, row));
    const nearest = argmax(cosines);
    const scores = new Float64Array(classes);
    scores[examples[nearest].label] = Math.min(1, Math.max(0, cosines[nearest]));
    return scores;
  };
  return {
    scores: async (texts) => (await embedTexts({ checkpoint }, texts)).map(centred).map(scoresOf),
    stored: () => Promise.resolve({}),
    dispose() {},
  };
}

async function tune(
  encoder: Encoder & { adapter: Adapter },
  examples: readonly Example[],
  random: Random,
  onStep: () => Promise<void>,
): Promise<void> {
  const { tokenizer } = encoder.checkpoint;
  const windows = examples.map(({ text }) => cutWindows(encoder, tokenizer.encode(text).ids)[0]);
  const lower = new LowerLayers(encoder, windows);
  const embed = (some: readonly Window[]): Tensor2D => {
    const groups = some.map((window) => [window]);
    const means = meanStates(encoder, groups, undefined, (all) => lower.encode(all));
    return tf.mul(means, tf.rsqrt(tf.sum(tf.square(means), 1, true)));
  };
  const objective = contrastive(
    { draw: (item) => windows[item], tokens: (window) => sequenceLength(encoder, window), embed },
    examples.map(({ label }) => label),
    TUNING.pairs,
    random,
  );
  const parameters = [
    { tensors: Object.values(encoder.adapter.tensors), rate: TUNING.rate, decay: 0 },
  ];
  const schedule = { steps: TUNING.steps, seed: random.bits() };
  const observer = { lossInterval: Infinity, afterStep: () => onStep().then(() => false) };
  await runLoop({ ...objective, parameters }, schedule, observer).finally(() => lower.dispose());
}

function probabilities({ weight, bias }: LinearHead, row: Float32Array): Float64Array {
  return softmax(bias.map((own, i) => own + dot(row, weight.subarray(i * row.length))));
}

function withHead(encoder: Encoder, head: LinearHead): Classifier {
  const { weight, bias } = head;
  const { width } = encoder.checkpoint.config;
  return {
    scores: async (texts) =>
      (await embedTexts(encoder, texts)).map((row) => probabilities(head, row)),
    async stored() {
      const stored: StoredTensors = {
        weight: { shape: [bias.length, width], values: weight },
        bias: { shape: [bias.length], values: bias },
      };
      for (const [key, tensor] of Object.entries(encoder.adapter?.tensors ?? {})) {
        stored[key] = { shape: tensor.shape, values: await tensor.data<'float32'>() };
      }
      return stored;
    },
    dispose: () => disposeAdapter(encoder.adapter),
  };
}

function textsOf(examples: readonly Example[]): string[] {
  return examples.map(({ text }) => text);
}
