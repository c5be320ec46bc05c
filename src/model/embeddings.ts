/** One vector for a whole text, however long: the mean of its tokens' states over every window. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../random.ts';
import { pool } from '../tensor/ops/pool.ts';
import { packSequences } from '../tensor/ops/sequences.ts';
import { windows } from '../text/windows.ts';
import { batches } from './batches.ts';
import { encode, longestWindow, sequenceLength, type Encoder, type Window } from './encoder.ts';

/** Every token of `ids`, in windows of at most `size` tokens, or as many as fit the encoder. */
export function cutWindows(encoder: Encoder, ids: Int32Array, size = Infinity): Window[] {
  const ranges = windows(ids.length, Math.min(size, longestWindow(encoder)));
  return ranges.map(({ start, end }) => ids.subarray(start, end));
}

export function tokensIn(encoder: Encoder, group: readonly Window[]): number {
  return group.reduce((sum, window) => sum + sequenceLength(encoder, window), 0);
}

type Encode = (windows: readonly Window[], noise?: Random) => Tensor2D;

/** The mean state of each group of windows, [groups, width], in one pass. */
export function meanStates(
  encoder: Encoder,
  groups: readonly Window[][],
  noise?: Random,
  states: Encode = (...input) => encode(encoder, ...input),
): Tensor2D {
  const extents = packSequences(groups.map((group) => tokensIn(encoder, group)));
  return pool(states(groups.flat(), noise), extents);
}

/** A way to make one vector of a text's windows. */
export interface Pooling {
  readonly encoder: Encoder;
  cut(ids: Int32Array): Window[];
  /** The rows that a window takes up. */
  tokens(window: Window): number;
  /** A vector for each group of windows: [groups, width]. */
  pooled(groups: readonly Window[][], noise?: Random): Tensor2D;
}

/** @param states Stands in for `encode`. */
export function meanPooling(encoder: Encoder, size?: number, states?: Encode): Pooling {
  return {
    encoder,
    cut: (ids) => cutWindows(encoder, ids, size),
    tokens: (window) => sequenceLength(encoder, window),
    pooled: (groups, noise) => meanStates(encoder, groups, noise, states),
  };
}

export interface EmbeddingOptions {
  /** Tokens of text in a window. The default is as many as the encoder takes. */
  readonly window?: number;
  /** Awaited after each batch, with the number of characters that the batch stands for. */
  readonly onBatch?: (characters: number) => Promise<void>;
}

/** A window, with the running sum for its text, and its shares of the text's rows and characters. */
interface Piece {
  readonly window: Window;
  readonly sum: Float32Array;
  readonly weight: number;
  readonly characters: number;
}

/** Unit vectors, in order. A text's vector does not depend on the other texts. */
export async function embedTexts(
  encoder: Encoder,
  texts: readonly string[],
  { window, onBatch }: EmbeddingOptions = {},
): Promise<Float32Array[]> {
  return (await poolTexts(meanPooling(encoder, window), texts, onBatch)).map(toUnitLength);
}

/** For each text, the mean of its windows' vectors, weighted by their rows. */
export async function poolTexts(
  pooling: Pooling,
  texts: readonly string[],
  onBatch?: EmbeddingOptions['onBatch'],
): Promise<Float32Array[]> {
  const { config, tokenizer } = pooling.encoder.checkpoint;
  const sums = texts.map(() => new Float32Array(config.width));
  function* pieces(): Generator<Piece> {
    for (const [i, text] of texts.entries()) {
      const all = pooling.cut(tokenizer.encode(text).ids);
      const rows = all.reduce((total, window) => total + pooling.tokens(window), 0);
      for (const window of all) {
        const weight = pooling.tokens(window) / (rows || 1);
        yield { window, sum: sums[i], weight, characters: text.length / all.length };
      }
    }
  }

  // A GPU works on one batch while the next is tokenized and sent, so results are awaited one late.
  let latest: Promise<void> | undefined;
  try {
    for (const batch of batches(pieces(), ({ window }) => pooling.tokens(window))) {
      const earlier = latest;
      latest = addStates(pooling, batch);
      // A failure is thrown when its turn comes, and must not count as unhandled until then.
      latest.catch(() => {});
      await earlier;
      await onBatch?.(batch.reduce((total, { characters }) => total + characters, 0));
    }
  } finally {
    await latest;
  }
  return sums;
}

async function addStates(pooling: Pooling, batch: readonly Piece[]): Promise<void> {
  const groups = batch.map(({ window }) => [window]);
  const states = tf.tidy(() => pooling.pooled(groups));
  const means = await states.data().finally(() => states.dispose());
  batch.forEach(({ weight, sum }, row) => {
    for (let i = 0; i < sum.length; i++) sum[i] += weight * means[row * sum.length + i];
  });
}

export function toUnitLength(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}
