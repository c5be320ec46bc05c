import type { Tensor2D } from '@tensorflow/tfjs';
import type { Projection } from './architectures.ts';

/** The trainable part of a model, which attaches to a frozen checkpoint. */
export interface Adapter {
  /** By their keys in PEFT's adapter_model.safetensors. */
  readonly tensors: Readonly<Record<string, Tensor2D>>;
  /** PEFT's adapter_config.json, but for the fields that every type shares. */
  readonly peftConfig: Readonly<Record<string, unknown>>;
  /** The blocks below this one lead to no trainable tensor, so they need no backward pass. */
  readonly lowestLayer: number;
  /** [virtual tokens, width]: put before every sequence. */
  readonly prompt?: Tensor2D;
  lowRank?(layer: number, projection: Projection): LowRankPair | undefined;
}

export interface LowRankPair {
  /** [rank, inputs] */
  readonly down: Tensor2D;
  /** [outputs, rank] */
  readonly up: Tensor2D;
  readonly scale: number;
  readonly dropoutRate: number;
}

/** Makes an adapter's tensor: from `initial` for a new adapter, or from a file for a saved one. */
export type TensorSource = (
  key: string,
  shape: [number, number],
  initial: () => Float32Array,
) => Tensor2D;

export function virtualTokens(adapter: Adapter | undefined): number {
  return adapter?.prompt?.shape[0] ?? 0;
}
