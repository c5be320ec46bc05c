/** Each block's attention in one pass: who sees whom, and what positions and an adapter add. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../random.ts';
import type { Dropout } from '../tensor/dropout.ts';
import { attention } from '../tensor/ops/attention.ts';
import { embed } from '../tensor/ops/embed.ts';
import { rotaryTurns, rotate } from '../tensor/ops/rotary.ts';
import { packSequences } from '../tensor/ops/sequences.ts';
import type { EncodeOptions, Encoder } from './encoder.ts';
import { indices, type Rows } from './input.ts';

/**
 * From queries, keys and values side by side, to each token's context.
 * @param global Makes the same again, for the first tokens, if they see all the others.
 */
export type Attend = (qkv: Tensor2D, dropout?: Dropout, global?: () => Tensor2D) => Tensor2D;

/** Makes what the blocks share, within the caller's `tf.tidy`, and gives a block's attention by its number. */
export function attentions(
  { checkpoint, adapter, globalTokens }: Encoder,
  rows: Rows,
  noise: Random | undefined,
  { past, onKeys }: EncodeOptions,
): (layer: number) => Attend {
  const { config, weights, precision } = checkpoint;
  const { heads, keyHeads, headSize, keyWidth, layers } = config;
  const sequences = packSequences(rows.lengths);
  const rotaries = new Set(config.attention?.flatMap(({ rotary }) => (rotary ? [rotary] : [])));
  const turns = new Map([...rotaries].map((each) => [each, rotaryTurns(rows.positions, each)]));
  const virtual = past?.lengths.length ? undefined : adapter?.prefix;
  const prefixes = virtual && tf.reshape<tf.Rank.R2>(virtual.compute(noise), [-1, 2 * keyWidth]);
  const prefixRows = new Int32Array(virtual?.length ?? 0).map((_, row) => row * layers);

  return (layer) => (unturned, dropout, global) => {
    const { window, rotary } = config.attention?.[layer] ?? {};
    const angles = rotary && turns.get(rotary);
    const qkv = angles ? rotate(unturned, angles, heads + keyHeads) : unturned;
    onKeys?.(layer, tf.slice(qkv, [0, heads * headSize]));
    return attention(qkv, sequences, {
      heads,
      keyHeads,
      causal: config.architecture.causal,
      window,
      global: globalTokens === 0 ? undefined : global?.(),
      globalTokens,
      bias: weights.distanceBias,
      prefix: prefixes && embed(prefixes, indices(prefixRows.map((row) => row + layer))),
      cache: past?.of(layer),
      dropout,
      precision,
    });
  };
}
