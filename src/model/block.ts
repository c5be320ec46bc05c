/** The one transformer block, which every architecture describes. */
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Dropout } from '../tensor/dropout.ts';
import { addResidual } from '../tensor/ops/dropout.ts';
import type { Adapted } from './adapted.ts';
import type { Config } from './config.ts';
import type { Block, NamedNorm } from './weights.ts';

/** From queries, keys and values side by side, to each token's context. */
export type Attend = (qkv: Tensor2D, mask: Dropout | undefined) => Tensor2D;

/** From `x` [tokens, width] to the same shape. */
export function block(
  x: Tensor2D,
  weights: Block,
  config: Config,
  run: Adapted,
  attend: Attend,
): Tensor2D {
  const { architecture, activation, dropout: rates } = config;
  const { qkv, output, attentionNorm, expand, contract, outputNorm } = weights;
  // A sub-layer's norm comes either on the way in, or after its output has joined the residual.
  const enter = (input: Tensor2D, norm: NamedNorm): Tensor2D =>
    architecture.normsFirst ? run.norm(input, norm) : input;
  const leave = (y: Tensor2D, residual: Tensor2D, norm: NamedNorm, mask?: Dropout): Tensor2D =>
    architecture.normsFirst ? addResidual(y, residual, mask) : run.norm(y, norm, residual, mask);

  const attentionMask = run.mask(rates.attention);
  const context = attend(run.dense(enter(x, attentionNorm), qkv), attentionMask);
  const outputMask = run.mask(rates.attentionOutput);
  const attended = leave(run.dense(context, output), x, attentionNorm, outputMask);
  const inner = run.dense(enter(attended, outputNorm), expand, activation);
  return leave(run.dense(inner, contract), attended, outputNorm, run.mask(rates.output));
}
