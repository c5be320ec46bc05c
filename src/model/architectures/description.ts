/** What an architecture must say, for the one block in `block.ts` to run it. */
import { z } from 'zod';
import type { Activation } from '../../tensor/kernels.ts';
import type { Precision } from '../../tensor/options.ts';

export interface Architecture {
  readonly title: string;
  settings(read: ReadSetting): Settings;
  /** What a checkpoint saved with a head puts before every name. */
  readonly prefix: string;
  readonly tables: { readonly words: string; readonly positions?: string; readonly types?: string };
  /** The norms before the first block and after the last. */
  readonly embeddingNorm?: string;
  readonly finalNorm?: string;
  /** Followed by the block's number, then a name from `modules`. */
  readonly blocks: string;
  readonly modules: Modules;
  /** Whether each sub-layer's input is normalised, rather than its sum with the residual. */
  readonly normsFirst?: boolean;
  /** A layer normalisation, if not given. */
  readonly normForm?: NormForm;
  /** Whether a token sees only those before it. */
  readonly causal?: boolean;
  /** Whether weights are stored as [inputs, outputs]. */
  readonly transposed?: boolean;
  /** Whether two closing tokens part the texts of a pair, rather than one. */
  readonly doubleSeparator?: boolean;
  /** What `auto` means on a CPU: int8 only where real checkpoints have passed the precision rule. */
  readonly usualPrecision: Precision;
}

/** `rms` leaves the mean in. `affine` only applies the gain and bias. */
export type NormForm = 'rms' | 'affine';

export interface Modules {
  /** Three modules, or one that holds all three. */
  readonly qkv: readonly [string, string, string] | readonly [string];
  readonly output: string;
  readonly attentionNorm: string;
  readonly expand: readonly [string];
  readonly contract: string;
  readonly outputNorm: string;
}

/** What config.json says. `Config` gives the default of each optional one. */
export interface Settings {
  readonly width: number;
  readonly layers: number;
  readonly heads: number;
  readonly inner: number;
  /** How many tokens a sequence can hold. */
  readonly positions: number;
  /** The row of the table of positions that a sequence starts on. */
  readonly firstPosition?: number;
  readonly tokenTypes?: number;
  readonly activation: Activation;
  readonly epsilon: number;
  readonly dropout: DropoutRates;
  readonly biases?: Biases;
}

/** Which parts have a bias. */
export type Biases = Readonly<Record<'attention' | 'feedForward' | 'norms', boolean>>;

/** By what is dropped. */
export interface DropoutRates {
  readonly embeddings?: number;
  readonly attention?: number;
  readonly attentionOutput?: number;
  readonly output?: number;
}

/** The value of a key in config.json. One that the schema refuses ends the loading, by its name. */
export type ReadSetting = <T>(key: string, schema: z.ZodType<T>) => T;

export const size = z.int().positive();
/** Bounded, because a model is laid out before it is known to fit. */
export const layerCount = size.max(1000);
export const positive = z.number().positive();
export const rate = z.number().min(0).lt(1);

/** Room for the special tokens and some text. */
export const FEWEST_POSITIONS = 8;

export function divisorOf(whole: number): z.ZodType<number> {
  return size.refine((part) => whole % part === 0);
}

/** For a setting of which only Transformers' default is supported. */
export function only<T extends string | number | boolean>(value: T): z.ZodType<T> {
  return z.literal(value).default(value as never);
}

/** By their names in Transformers. */
const ACTIVATIONS = {
  gelu: 'gelu',
  gelu_new: 'geluTanh',
  gelu_fast: 'geluTanh',
  gelu_pytorch_tanh: 'geluTanh',
  relu: 'relu',
  silu: 'silu',
  swish: 'silu',
} as const satisfies Record<string, Activation>;
type ActivationName = keyof typeof ACTIVATIONS;

export function activation(usual: ActivationName): z.ZodType<Activation> {
  const names = Object.keys(ACTIVATIONS) as ActivationName[];
  return z
    .enum(names)
    .default(usual)
    .transform((name) => ACTIVATIONS[name]);
}
