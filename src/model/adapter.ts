import type { Tensor, Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../random.ts';
import type { FrozenWeight } from '../tensor/ops/linear.ts';

/**
 * The trainable part of a model, which attaches to a frozen checkpoint. Its hooks are asked by the
 * checkpoint's own names, which `modules.ts` lists.
 */
export interface Adapter {
  /** By their keys in PEFT's adapter_model.safetensors. */
  readonly tensors: Readonly<Record<string, Tensor>>;
  /** PEFT's adapter_config.json, but for the fields that every type shares. */
  readonly peftConfig: Readonly<Record<string, unknown>>;
  /** The blocks below this one lead to no trainable tensor, so they need no backward pass. */
  readonly lowestLayer: number;
  /** Whether it changes no output until it is trained. */
  readonly neutral?: boolean;
  /** What is saved, where that is not `tensors`. */
  stored?(): Record<string, Tensor>;
  /** [length, wordWidth]: put before every sequence. */
  readonly prompt?: Virtual;
  /** [length, wordWidth]: row `i` goes wherever a sequence has the id `softToken(i)`. */
  readonly softTokens?: Virtual;
  /**
   * [length, layers * 2 * keyWidth]: for each block, keys and then values that every token sees. As
   * in PEFT, they take up the first positions.
   */
  readonly prefix?: Virtual;
  lowRank?(module: string): LowRankPair | undefined;
  scale?(module: string): Scale | undefined;
  /**
   * Stands in for one of the checkpoint's tensors, in the shape that the file has. The modules of one
   * product, such as query, key and value, have their weights replaced together, and so their biases.
   */
  replacement?(name: string): Tensor | undefined;
  /**
   * Given by an adapter that will train no more: the encoder then packs each replaced weight once,
   * and keeps it here. The adapter disposes of them.
   */
  packed?: Map<string, FrozenWeight>;
}

/** Rows that stand for no word. They are computed once in each pass, on the tape. */
export interface Virtual {
  readonly length: number;
  /** @param noise Given in training, when dropout is on. */
  compute(noise?: Random): Tensor2D;
}

export interface LowRankPair {
  /** [rank, inputs] */
  readonly down: Tensor2D;
  /** [outputs, rank] */
  readonly up: Tensor2D;
  readonly scale: number;
  readonly dropoutRate: number;
}

/** Multiplies each of a module's inputs, or each of its outputs with the bias added, as IA³ does. */
export interface Scale {
  readonly side: 'inputs' | 'outputs';
  /** Of any shape that has one value for each. */
  readonly values: Tensor;
}

/** Makes an adapter's tensor: from `initial` for a new adapter, or from a file for a saved one. */
export type TensorSource = (
  key: string,
  shape: [number, number],
  initial: () => Float32Array,
) => Tensor2D;

/** The rows of states that come before a sequence's own. */
export function virtualTokens(adapter: Adapter | undefined): number {
  return adapter?.prompt?.length ?? 0;
}
