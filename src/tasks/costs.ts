/** What each method takes to read a text and to learn from it, in seconds. */
import { sum } from '../numbers.ts';
import { windows } from '../text/windows.ts';
import type { TrainingOptions } from '../train/options.ts';
import { stepCost } from './adapters.ts';
import { methodNamed } from './options.ts';

/** What the cost of running a model depends on. */
export interface Size {
  /** In all its products: each costs a multiply-add for every token. */
  readonly weights: number;
  /** That of one token's queries, over all their heads. */
  readonly width: number;
  readonly layers: number;
  readonly positions: number;
  /** Of a decoder. */
  readonly causal?: true;
}

/** Multiply-adds a second: in the checkpoint's precision, and in f32, which trained weights take. */
export interface Speeds {
  readonly frozen: number;
  readonly f32: number;
}

/** Each of the first three is for a text of so many tokens. */
export interface Costs {
  /** Before the adapter has trained. */
  readonly first: (tokens: number) => number;
  readonly read: (tokens: number) => number;
  readonly train: (tokens: number) => number;
  /** What a step takes whatever it reads. */
  readonly step: number;
}

const SPECIAL_TOKENS = 2;
/** A weight's gradient is one more product of the same size. */
const WEIGHT_GRADIENT = 1;
/** In multiply-adds: packing a trained weight, adding up its gradient, and its update. */
const UPDATE_WORK = 150;

/** One forward pass: the products, and attention over the sequence and any prefix before it. */
export function sequenceWork({ weights, width, layers }: Size, tokens: number, prefix = 0): number {
  return tokens * (weights + 2 * layers * width * (tokens + prefix));
}

/** @param around Tokens that the task puts round the text of each window. */
export function costsOf(
  shape: Size,
  speeds: Speeds,
  options: Pick<TrainingOptions, 'method' | 'window' | 'promptLength' | 'layers'>,
  around = 0,
): Costs {
  const { adapter, options: own } = methodNamed(options.method);
  const virtual = own.includes('promptLength') ? options.promptLength : 0;
  const prefix = adapter === 'prefix' ? virtual : 0;
  const size = Math.max(
    1,
    Math.min(options.window, shape.positions - SPECIAL_TOKENS - virtual - around),
  );
  const added = SPECIAL_TOKENS + around + virtual - prefix;
  const work = (tokens: number): number =>
    sum(windows(tokens, size), ({ start, end }) =>
      sequenceWork(shape, end - start + added, prefix),
    );

  const adapted = own.includes('layers')
    ? Math.min(shape.layers, options.layers ?? Infinity)
    : shape.layers;
  const passes = stepCost(shape.layers, shape.layers - adapted);
  // The share of the blocks whose own weights train.
  const tuned = adapter === 'full' ? adapted / shape.layers : 0;
  const below = (1 - tuned) / speeds.frozen;
  const training = tuned
    ? below + (tuned * (stepCost(1) + WEIGHT_GRADIENT)) / speeds.f32
    : passes / speeds.frozen;
  return {
    first: (tokens) => work(tokens) / speeds.frozen,
    read: (tokens) => work(tokens) * (below + tuned / speeds.f32),
    train: (tokens) => work(tokens) * training,
    step: (tuned * shape.weights * UPDATE_WORK) / speeds.f32,
  };
}
