/** Turns sequences into the states that enter the first block. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../random.ts';
import { dropout } from '../tensor/ops/dropout.ts';
import { embed } from '../tensor/ops/embed.ts';
import { Adapted } from './adapted.ts';
import type { Virtual } from './adapter.ts';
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

/** As in PEFT, a prompt goes before the opening token, and both it and a prefix take positions. */
export function layRows({ checkpoint, adapter }: Encoder, sequences: readonly Sequence[]): Rows {
  const all = sequences.map((each) => ('ids' in each ? each : enclose(checkpoint, each)));
  const prompt = adapter?.prompt?.length ?? 0;
  const first = adapter?.prefix?.length ?? 0;
  const lengths = all.map(({ ids }) => prompt + ids.length);
  const tokens = lengths.reduce((sum, length) => sum + length, 0);
  const [words, virtual] = [0, 1].map(() => new Int32Array(tokens).fill(-1));
  const [types, positions] = [0, 1].map(() => new Int32Array(tokens));
  let row = 0;
  for (const [i, sequence] of all.entries()) {
    if (first + lengths[i] > checkpoint.config.positions) {
      throw new RangeError(`A sequence of ${first + lengths[i]} tokens is too long for the model.`);
    }
    for (let token = 0; token < lengths[i]; token++) positions[row + token] = first + token;
    for (let token = 0; token < prompt; token++) virtual[row++] = token;
    if (sequence.types) types.set(sequence.types, row);
    for (const id of sequence.ids) {
      if (id >= 0) words[row++] = id;
      else if (softToken(id) < (adapter?.softTokens?.length ?? 0))
        virtual[row++] = prompt + softToken(id);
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
  if (tables.positions && weights.positions) {
    const places = rows.positions.map((position) => config.firstPosition + position);
    x = embed(run.table(tables.positions, weights.positions), indices(places), x);
  }
  if (tables.types && weights.tokenTypes) {
    x = embed(run.table(tables.types, weights.tokenTypes), indices(rows.types), x);
  }
  const virtual = [adapter?.prompt, adapter?.softTokens]
    .filter((each): each is Virtual => each !== undefined && each.length > 0)
    .map((each) => each.compute(noise));
  if (virtual.length > 0) x = embed(tf.concat(virtual), indices(rows.virtual), x);
  if (weights.embeddingNorm) x = run.norm(x, weights.embeddingNorm);
  return dropout(x, run.mask(config.dropout.embeddings));
}

export function indices(values: Int32Array): Tensor1D {
  return tf.tensor1d(values, 'int32');
}
