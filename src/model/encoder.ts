/** The transformer itself: embeddings, then the one block that every architecture describes. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../random.ts';
import type { Dropout } from '../tensor/dropout.ts';
import type { Activation, Norm, Sequences } from '../tensor/kernels.ts';
import { addNorm } from '../tensor/ops/add-norm.ts';
import { attention } from '../tensor/ops/attention.ts';
import { dropout } from '../tensor/ops/dropout.ts';
import { embed } from '../tensor/ops/embed.ts';
import { linear, type LowRank } from '../tensor/ops/linear.ts';
import { packSequences } from '../tensor/ops/sequences.ts';
import { offTape } from '../tensor/tape.ts';
import { virtualTokens, type Adapter } from './adapter.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { Dense } from './dense.ts';

/** A checkpoint, as an adapter changes it. */
export interface Encoder {
  readonly checkpoint: Checkpoint;
  readonly adapter?: Adapter;
}

/** Token ids without special tokens: what the encoder reads as one sequence. */
export type Window = Int32Array;

/** The rows that a window takes up: its tokens, the special ones and any virtual ones. */
export function sequenceLength({ adapter }: Encoder, window: { length: number }): number {
  return virtualTokens(adapter) + window.length + 2;
}

/** The most tokens of text that fit one sequence. */
export function longestWindow(encoder: Encoder): number {
  return encoder.checkpoint.config.positions - sequenceLength(encoder, []);
}

/**
 * The last block's states, [tokens, width], for windows laid end to end.
 * @param noise Turns dropout on, and seeds it.
 */
export function encode(encoder: Encoder, windows: readonly Window[], noise?: Random): Tensor2D {
  const mask: Mask = (rate) => (noise && rate > 0 ? { rate, seed: noise.bits() } : undefined);
  const sequences = packSequences(windows.map((window) => sequenceLength(encoder, window)));
  const { adapter } = encoder;
  const { config, weights } = encoder.checkpoint;
  const stage = (trains: boolean, compute: () => Tensor2D): Tensor2D =>
    tf.tidy(trains ? compute : () => offTape(compute));
  let x = stage(adapter?.prompt !== undefined, () => embedTokens(encoder, windows, mask));
  for (let layer = 0; layer < config.layers; layer++) {
    const input = x;
    const endsInNorm = config.architecture.normsFirst && layer === config.layers - 1;
    x = stage(layer >= (adapter?.lowestLayer ?? 0), () => {
      const output = block(encoder, layer, input, sequences, mask);
      return endsInNorm ? addNorm(output, undefined, weights.outerNorm) : output;
    });
    input.dispose();
  }
  sequences.starts.dispose();
  return x;
}

type Mask = (rate: number) => Dropout | undefined;

function block(
  { checkpoint, adapter }: Encoder,
  layer: number,
  x: Tensor2D,
  sequences: Sequences,
  mask: Mask,
): Tensor2D {
  const { config, precision } = checkpoint;
  const { normsFirst, dropsAttentionOutput } = config.architecture;
  const { qkv, output, attentionNorm, expand, contract, outputNorm } =
    checkpoint.weights.blocks[layer];
  const dense = (input: Tensor2D, product: Dense, activation?: Activation): Tensor2D => {
    const updates = product.projections.flatMap((projection, i): LowRank[] => {
      const pair = adapter?.lowRank?.(layer, projection);
      return pair
        ? [{ ...pair, first: i * pair.up.shape[0], dropout: mask(pair.dropoutRate) }]
        : [];
    });
    return linear(input, product.weight(input), { bias: product.bias, activation, updates });
  };
  // A sub-layer's norm comes either on the way in, or after its output has joined the residual.
  const enter = (input: Tensor2D, norm: Norm): Tensor2D =>
    normsFirst ? addNorm(input, undefined, norm) : input;
  const leave = (y: Tensor2D, residual: Tensor2D, norm: Norm, drop?: Dropout): Tensor2D =>
    normsFirst ? tf.add(dropout(y, drop), residual) : addNorm(y, residual, norm, drop);

  const pattern = { heads: config.heads, dropout: mask(config.attentionDropout), precision };
  const context = attention(dense(enter(x, attentionNorm), qkv), sequences, pattern);
  const outputMask = dropsAttentionOutput ? mask(config.dropout) : undefined;
  const attended = leave(dense(context, output), x, attentionNorm, outputMask);
  const inner = dense(enter(attended, outputNorm), expand, 'gelu');
  return leave(dense(inner, contract), attended, outputNorm, mask(config.dropout));
}

/** As in PEFT, virtual tokens go before the opening token and take positions. */
function embedTokens(encoder: Encoder, windows: readonly Window[], mask: Mask): Tensor2D {
  const { checkpoint, adapter } = encoder;
  const { config, tokenizer, weights } = checkpoint;
  const virtual = virtualTokens(adapter);
  const tokens = windows.reduce((sum, window) => sum + sequenceLength(encoder, window), 0);
  const ids = new Int32Array(tokens).fill(-1);
  const positions = new Int32Array(tokens);
  let start = 0;
  for (const window of windows) {
    const length = sequenceLength(encoder, window);
    ids[start + virtual] = tokenizer.first;
    ids.set(window, start + virtual + 1);
    ids[start + length - 1] = tokenizer.last;
    for (let i = 0; i < length; i++) positions[start++] = i;
  }

  const indices = (values: Int32Array): Tensor1D => tf.tensor1d(values, 'int32');
  const rows = positions.map((i) => config.firstPosition + i);
  let x = embed(weights.positions, indices(rows), embed(weights.words, indices(ids)));
  if (weights.tokenTypes) x = embed(weights.tokenTypes, indices(new Int32Array(tokens)), x);
  if (adapter?.prompt) {
    x = embed(adapter.prompt, indices(positions.map((i) => (i < virtual ? i : -1))), x);
  }
  if (!config.architecture.normsFirst) x = addNorm(x, undefined, weights.outerNorm);
  return dropout(x, mask(config.dropout));
}
