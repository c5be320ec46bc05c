/** What an architecture must say, for the one block in `block.ts` to run it. */
import type { Activation } from '../../tensor/kernels.ts';
import type { Config } from '../config.ts';
import type { Heads } from './heads.ts';
import type { ReadSetting } from './settings.ts';

export interface Architecture {
  /** Its `model_type` in config.json. */
  readonly type: string;
  readonly title: string;
  settings(read: ReadSetting): Settings;
  /** What a checkpoint saved with a head puts before every name. */
  readonly prefix: string;
  readonly tables: { readonly words: string; readonly positions?: string; readonly types?: string };
  /** A linear module that makes each token's embedding from its own word and its two neighbours'. */
  readonly trigrams?: string;
  readonly distanceBias?: DistanceBias;
  /** The norms before the first block and after the last. */
  readonly embeddingNorm?: string;
  readonly finalNorm?: string;
  /** Followed by the block's number, then a name from `modules`. */
  readonly blocks: string;
  readonly modules: Modules;
  /**
   * Whether each sub-layer's input is normalised, rather than its sum with the residual. An
   * `embeddingNorm` then takes the place of the first block's first.
   */
  readonly normsFirst?: boolean;
  /** A layer normalisation, if not given. */
  readonly normForm?: NormForm;
  /** Whether `expand` has twice the outputs, and the activation of one half multiplies the other. */
  readonly gated?: boolean;
  /** Whether a token sees only those before it. */
  readonly causal?: boolean;
  /** Whether weights are stored as [inputs, outputs]. */
  readonly transposed?: boolean;
  /** Whether two closing tokens part the texts of a pair, rather than one. */
  readonly doubleSeparator?: boolean;
  heads(config: Config, read: ReadSetting): Heads;
}

/** `rms` leaves the mean in. `affine` only applies the gain and bias. */
export type NormForm = 'rms' | 'affine';

interface Modules {
  /** Three modules, or one that holds all three. */
  readonly qkv: readonly [string, string, string] | readonly [string];
  /** Those that global tokens use instead. They see every token, and every token sees them. */
  readonly globalQkv?: readonly [string, string, string];
  readonly output: string;
  readonly attentionNorm: string;
  /** One module, or the two halves of a gate. */
  readonly expand: readonly [string] | readonly [string, string];
  readonly contract: string;
  readonly outputNorm: string;
}

/** A table, [buckets, heads], that every block adds to its attention scores. */
export interface DistanceBias {
  readonly name: string;
  readonly buckets: number;
  /** Greater distances count as this one. */
  readonly reach: number;
  /** @param distance The key's position, less the query's. */
  bucketOf(distance: number): number;
}

/** What config.json says. */
export interface Settings {
  readonly width: number;
  readonly layers: number;
  readonly heads: number;
  /** The default is `width / heads`. */
  readonly headSize?: number;
  /** Fewer than `heads`, where groups of queries share their keys and values. */
  readonly keyHeads?: number;
  readonly inner: number;
  /** That of a row in the table of words, and so of a virtual token. The default is `width`. */
  readonly wordWidth?: number;
  /** How many tokens a sequence can hold. */
  readonly positions: number;
  /** The row of the table of positions that a sequence starts on. */
  readonly firstPosition?: number;
  readonly tokenTypes?: number;
  readonly activation: Activation;
  readonly epsilon: number;
  readonly dropout: DropoutRates;
  /** The default is all. */
  readonly biases?: Biases;
  /** By layer. */
  readonly attention?: readonly LayerAttention[];
  readonly bottleneck?: Bottleneck;
}

export interface LayerAttention {
  /** How many tokens on each side a token sees. The default is all. */
  readonly window?: number;
  /** [headSize / 2]: the frequencies that queries and keys turn at. */
  readonly rotary?: Float32Array;
}

/** A block that narrows its states on the way in, and widens them on the way out. */
export interface Bottleneck extends Record<
  'residual' | 'queryKey' | 'widen',
  Record<'dense' | 'norm', string>
> {
  readonly width: number;
  /** What comes before the names of each feed-forward layer that precedes the usual one. */
  readonly feedForwards: readonly string[];
}

/** Which parts have a bias. */
export type Biases = Readonly<Record<'attention' | 'feedForward' | 'norms', boolean>>;

/** By what is dropped. */
interface DropoutRates {
  readonly embeddings?: number;
  readonly attention?: number;
  readonly attentionOutput?: number;
  readonly inner?: number;
  readonly output?: number;
  /** A bottleneck's output. */
  readonly widened?: number;
}
