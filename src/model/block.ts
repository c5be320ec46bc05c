/** The one transformer block, which every architecture describes. */
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Dropout } from '../tensor/dropout.ts';
import { gate } from '../tensor/ops/activation.ts';
import { addResidual, dropout } from '../tensor/ops/dropout.ts';
import { joinColumns } from '../tensor/ops/join.ts';
import type { Adapted } from './adapted.ts';
import type { Attend } from './attend.ts';
import type { Config } from './config.ts';
import type { NormedProduct } from './layout.ts';
import type { Block, Loaded, NamedNorm } from './weights.ts';

/** From `x` [tokens, width] to the same shape. */
export function block(
  x: Tensor2D,
  weights: Block,
  config: Config,
  run: Adapted,
  attend: Attend,
): Tensor2D {
  const { architecture, activation, dropout: rates } = config;
  const { normsFirst, gated } = architecture;
  const { attentionNorm, bottleneck, globalQkv } = weights;
  // A sub-layer's norm comes either on the way in, or after its output has joined the residual.
  const enter = (input: Tensor2D, norm?: NamedNorm): Tensor2D =>
    normsFirst && norm ? run.norm(input, norm) : input;
  const leave = (y: Tensor2D, residual: Tensor2D, norm?: NamedNorm, mask?: Dropout): Tensor2D =>
    !normsFirst && norm ? run.norm(y, norm, residual, mask) : addResidual(y, residual, mask);
  // Within a bottleneck the states are narrower, and only the values read the wide ones.
  const resize = (
    input: Tensor2D,
    { dense, norm }: Loaded<NormedProduct>,
    residual?: Tensor2D,
    rate?: number,
  ): Tensor2D => run.norm(run.dense(input, dense), norm, residual, run.mask(rate));

  const attentionMask = run.mask(rates.attention);
  const input = bottleneck ? resize(x, bottleneck.queryKey) : enter(x, attentionNorm);
  let qkv = run.dense(input, weights.qkv);
  if (bottleneck) qkv = joinColumns(qkv, run.dense(x, bottleneck.value));
  const context = attend(qkv, attentionMask, globalQkv && run.dense(input, globalQkv));
  const outputMask = run.mask(rates.attentionOutput);
  let y = bottleneck ? resize(x, bottleneck.residual) : x;
  y = leave(run.dense(context, weights.output), y, attentionNorm, outputMask);

  for (const { expand, contract, outputNorm } of [...(bottleneck?.feedForwards ?? []), weights]) {
    const wide = run.dense(enter(y, outputNorm), expand, gated ? 'none' : activation);
    const inner = dropout(gated ? gate(wide, activation) : wide, run.mask(rates.inner));
    y = leave(run.dense(inner, contract), y, outputNorm, run.mask(rates.output));
  }
  return bottleneck ? resize(y, bottleneck.widen, x, rates.widened) : y;
}
