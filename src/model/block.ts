/** The one transformer block, which every architecture describes. */
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Dropout } from '../tensor/dropout.ts';
import { gate } from '../tensor/ops/activation.ts';
import { addResidual, dropout } from '../tensor/ops/dropout.ts';
import { joinColumns } from '../tensor/ops/join.ts';
import type { Adapted } from './adapted.ts';
import type { Attend } from './attend.ts';
import type { Config } from './config.ts';
import type { FeedForwardLayout } from './layout.ts';
import type { Block, Loaded, NamedNorm } from './weights.ts';

/** From `x` [tokens, width] to the same shape. */
export function block(
  x: Tensor2D,
  weights: Block,
  config: Config,
  run: Adapted,
  attend: Attend,
): Tensor2D {
  const { normsFirst, gated } = config.architecture;
  const { activation, dropout: rates } = config;
  // A sub-layer's norm comes either on the way in, or after its output has joined the residual.
  const enter = (input: Tensor2D, norm?: NamedNorm): Tensor2D =>
    normsFirst && norm ? run.norm(input, norm) : input;
  const leave = (y: Tensor2D, residual: Tensor2D, norm?: NamedNorm, mask?: Dropout): Tensor2D =>
    !normsFirst && norm ? run.norm(y, norm, residual, mask) : addResidual(y, residual, mask);

  const selfAttention = (input: Tensor2D, residual: Tensor2D, values?: Tensor2D): Tensor2D => {
    const { qkv, globalQkv, output, attentionNorm } = weights;
    const mask = run.mask(rates.attention);
    const normed = enter(input, attentionNorm);
    const projected = run.dense(normed, qkv);
    const global = globalQkv && ((): Tensor2D => run.dense(normed, globalQkv));
    const context = attend(values ? joinColumns(projected, values) : projected, mask, global);
    const outputMask = run.mask(rates.attentionOutput);
    return leave(run.dense(context, output), residual, attentionNorm, outputMask);
  };

  const feedForward = (input: Tensor2D, layer: Loaded<FeedForwardLayout>): Tensor2D => {
    const { expand, contract, outputNorm } = layer;
    const wide = run.dense(enter(input, outputNorm), expand, gated ? 'none' : activation);
    const inner = dropout(gated ? gate(wide, activation) : wide, run.mask(rates.inner));
    return leave(run.dense(inner, contract), input, outputNorm, run.mask(rates.output));
  };

  if (!weights.bottleneck) return feedForward(selfAttention(x, x), weights);

  // MobileBERT runs the same sub-layers on narrower states. Only its values read the wide ones.
  const { queryKey, residual, value, feedForwards, widen } = weights.bottleneck;
  const [input, skip] = [queryKey, residual].map(({ dense, norm }) =>
    run.norm(run.dense(x, dense), norm),
  );
  const attended = selfAttention(input, skip, run.dense(x, value));
  const narrow = [...feedForwards, weights].reduce(feedForward, attended);
  return run.norm(run.dense(narrow, widen.dense), widen.norm, x, run.mask(rates.widened));
}
