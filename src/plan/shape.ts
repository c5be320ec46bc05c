/** A base model's size and usual precision. Safe to import without TensorFlow.js. */
import type { Config } from '../model/config.ts';
import { productSizes } from '../model/layout.ts';
import { usualPrecision } from '../model/usual-precision.ts';
import { sum } from '../numbers.ts';
import type { Size } from '../tasks/costs.ts';
import type { Precision } from '../tensor/options.ts';

export interface Shape extends Size {
  /** That in which it trains on a CPU, unless another is chosen. */
  readonly precision: Precision;
}

/** That of `DEFAULT_CHECKPOINT`, which is needed before its config.json has been fetched. */
export const DEFAULT_SHAPE: Shape = {
  precision: 'int8',
  weights: 10_616_832,
  width: 384,
  layers: 6,
  positions: 512,
};

/** @param hash That of the checkpoint's weights. */
export function shapeOf(config: Config, hash: string): Shape {
  const { heads, headSize, layers, positions } = config;
  const precision = usualPrecision(hash, 'training');
  const sizes = { weights: weightsOf(config), width: heads * headSize, layers, positions };
  return { precision, ...sizes, ...(config.architecture.causal && { causal: true }) };
}

export function weightsOf(config: Config): number {
  return sum(productSizes(config));
}
