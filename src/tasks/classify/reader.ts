/** How a note becomes the vector that a head reads. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { meanPooling, poolTexts, toUnitLength, type Pooling } from '../../model/embeddings.ts';
import type { Encoder } from '../../model/encoder.ts';
import type { LowerLayers } from '../../model/lower-layers.ts';
import type { StoredTensors } from '../../model/safetensors.ts';
import type { Window } from '../../model/sequence.ts';
import { tokenShares } from '../../model/token-shares.ts';
import type { Random } from '../../random.ts';
import type { Job } from '../job.ts';

export interface Reader extends Pooling {
  /** Whether its vectors are scaled to unit length. */
  readonly unit: boolean;
  /** How many passes over a note `shares` takes, for one direction. */
  readonly sharePasses: number;
  /** For each direction, what each token adds to the dot product of the note's vector with it. */
  shares(
    note: { readonly ids: Int32Array; readonly vector: Float32Array },
    directions: readonly Float32Array[],
    onBatch: (share: number) => Promise<void>,
  ): Promise<Float32Array[]>;
  /** What a saved model needs of it, beyond the adapter. */
  stored?(): Promise<StoredTensors>;
  dispose?(): void;
}

/** The mean of all the tokens' states. */
export function meanReader(encoder: Encoder, window: number, lower?: LowerLayers): Reader {
  return {
    ...meanPooling(encoder, window, lower && ((windows, noise) => lower.encode(windows, noise))),
    unit: true,
    sharePasses: 1,
    shares: ({ ids, vector }, directions, onBatch) =>
      tokenShares(encoder, ids, vector, directions, { window, onBatch }),
  };
}

export function groupTokens(reader: Reader, group: readonly Window[]): number {
  return group.reduce((sum, window) => sum + reader.tokens(window), 0);
}

export async function embedNotes(
  reader: Reader,
  notes: readonly { text: string }[],
  job: Job,
): Promise<Float32Array[]> {
  const texts = notes.map(({ text }) => text);
  const vectors = await poolTexts(reader, texts, job.advance);
  return reader.unit ? vectors.map(toUnitLength) : vectors;
}

/** The same on the tape: [groups, width], for a group of windows from each note. */
export function embedGroups(reader: Reader, groups: readonly Window[][], noise?: Random): Tensor2D {
  const vectors = reader.pooled(groups, noise);
  return reader.unit ? unitRows(vectors) : vectors;
}

export function unitRows(vectors: Tensor2D): Tensor2D {
  return tf.mul(vectors, tf.rsqrt(tf.sum(tf.square(vectors), 1, true)));
}
