/** Turns sequences into the states that enter the first block. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../random.ts';
import { dropout } from '../tensor/ops/dropout.ts';
import { embed } from '../tensor/ops/embed.ts';
import { Adapted } from './adapted.ts';
import { virtualTokens, type Virtual } from './adapter.ts';
import type { Encoder } from './encoder.ts';
import { enclose, softToken, type Sequence } from './sequence.ts';

/** Sequences laid end to end. In `words` and `virtual`, -1 marks the rows that the other fills. */
export interface Rows {
  readonly lengths: readonly number[];
  readonly words: Int32Array;
  /** Rows of the prompt, counted on into the soft tokens. */
  readonly virtual: Int32Array;
  readonly types: Int32Array;
  readonly positions: Int32Array;
}

/**
 * As in PEFT, a prompt goes before the opening token, and both it and a prefix take positions.
 * @param used The positions that each sequence has taken in earlier passes, if there were any.
 */
export function layRows(
  { checkpoint, adapter }: Encoder,
  sequences: readonly Sequence[],
  used: readonly number[] = [],
): Rows {
  if (used.length > 0 && used.length !== sequences.length) {
    throw new RangeError(`The past holds ${used.length} sequences, not ${sequences.length}.`);
  }
  const all = sequences.map((each) => ('ids' in each ? each : enclose(checkpoint, each)));
  const prompt = used.length > 0 ? 0 : virtualTokens(adapter);
  const lengths = all.map(({ ids }) => prompt + ids.length);
  const tokens = lengths.reduce((sum, length) => sum + length, 0);
  const [words, virtual] = [0, 1].map(() => new Int32Array(tokens).fill(-1));
  const [types, positions] = [0, 1].map(() => new Int32Array(tokens));
  let row = 0;
  for (const [i, sequence] of all.entries()) {
    const first = used[i] ?? adapter?.prefix?.length ?? 0;
    if (first + lengths[i] > checkpoint.config.positions) {
      throw new RangeError(`A sequence of ${first + lengths[i]} tokens is too long for the model.`);
    }
    for (let token = 0; token < lengths[i]; token++) positions[row + token] = first + token;
    for (let token = 0; token < prompt; token++) virtual[row++] = token;
    if (sequence.types) types.set(sequence.types, row);
    for (const id of sequence.ids) {
      if (id >= 0) words[row++] = id;
      else if (softToken(id) < (adapter?.softTokens?.length ?? 0))
        virtual[row++] = virtualTokens(adapter) + softToken(id);
      else throw new RangeError(`The adapter has no soft token ${softToken(id)}.`);
    }
  }
  return { lengths, words, virtual, types, positions };
}

/** [tokens, width] */
export function embedRows({ checkpoint, adapter }: Encoder, rows: Rows, noise?: Random): Tensor2D {
  const { config, weights } = checkpoint;
  const { tables } = config.architecture;
  const run = new Adapted(adapter, noise);
  let x = embed(run.table(tables.words, weights.words), indices(rows.words));
  const virtual = [adapter?.prompt, adapter?.softTokens]
    .filter((each): each is Virtual => each !== undefined && each.length > 0)
    .map((each) => each.compute(noise));
  if (virtual.length > 0) x = embed(tf.concat(virtual), indices(rows.virtual), x);
  if (weights.trigrams) x = run.dense(withNeighbours(x, rows.lengths), weights.trigrams);
  if (tables.positions && weights.positions) {
    const places = rows.positions.map((position) => config.firstPosition + position);
    x = embed(run.table(tables.positions, weights.positions), indices(places), x);
  }
  if (tables.types && weights.tokenTypes) {
    x = embed(run.table(tables.types, weights.tokenTypes), indices(rows.types), x);
  }
  if (weights.embeddingNorm) x = run.norm(x, weights.embeddingNorm);
  return dropout(x, run.mask(config.dropout.embeddings));
}

/** For each row: the next, itself and the one before, side by side. A sequence's ends have zeros. */
export function withNeighbours(x: Tensor2D, lengths: readonly number[]): Tensor2D {
  const [tokens, width] = x.shape;
  const rows = new Int32Array(3 * tokens);
  let row = 0;
  for (const length of lengths) {
    for (let i = 0; i < length; i++, row++) {
      rows.set([i + 1 < length ? row + 1 : -1, row, i > 0 ? row - 1 : -1], 3 * row);
    }
  }
  return tf.reshape(embed(x, indices(rows)), [tokens, 3 * width]);
}

export function indices(values: Int32Array): Tensor1D {
  return tf.tensor1d(values, 'int32');
}
