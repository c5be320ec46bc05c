/** What the cost of running a model depends on. Safe to import without TensorFlow.js. */
import type { Config } from '../model/config.ts';
import { layoutOf, outputsOf, partsOf } from '../model/layout.ts';

export interface Shape {
  /** Its `model_type`, which settles its usual precision. */
  readonly type: string;
  /** In all its products: each costs a multiply-add for every token. */
  readonly weights: number;
  /** That of one token's queries, over all their heads. */
  readonly width: number;
  readonly layers: number;
  readonly positions: number;
}

/** That of `DEFAULT_CHECKPOINT`, which is needed before its config.json has been fetched. */
export const DEFAULT_SHAPE: Shape = {
  type: 'bert',
  weights: 10_616_832,
  width: 384,
  layers: 6,
  positions: 512,
};

export function shapeOf(config: Config): Shape {
  const { type, heads, headSize, layers, positions } = config;
  const weights = partsOf(layoutOf(config)).reduce(
    (sum, part) => sum + (part.kind === 'product' ? part.inputs * outputsOf(part) : 0),
    0,
  );
  return { type, weights, width: heads * headSize, layers, positions };
}
