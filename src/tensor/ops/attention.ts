import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Dropout } from '../dropout.ts';
import { kernels, type Attention, type Run, type Sequences, type View } from '../kernels.ts';
import type { Precision } from '../options.ts';
import { isRecording, record, shared } from '../tape.ts';
import { emptyMatrix } from './allocate.ts';
import type { KeyValueCache } from './key-value-cache.ts';
import { copyEnds, prefixGradient, withPrefix, type Keys } from './keys.ts';
import { view } from './matmul.ts';
import { endToEnd } from './sequences.ts';

export interface AttentionOptions {
  readonly heads: number;
  /** Fewer than `heads` for grouped queries. */
  readonly keyHeads?: number;
  /** A token sees none that follow it. */
  readonly causal?: boolean;
  /** A token sees this many on each side. */
  readonly window?: number;
  /** Frozen, as in `Attention`. */
  readonly bias?: Tensor2D;
  /** [virtual, 2 * keyHeads * headSize]: keys and values that every token of every sequence sees. */
  readonly prefix?: Tensor2D;
  /** The keys and values of earlier calls, to which this one adds. It has no gradient. */
  readonly cache?: KeyValueCache;
  /**
   * Longformer's second `qkv`. With it, a sequence's first `globalTokens` see all the others through
   * this one, and they all see those, through `qkv`.
   */
  readonly global?: Tensor2D;
  /** At least 1, which is the default. */
  readonly globalTokens?: number;
  readonly dropout?: Dropout;
  readonly precision?: Precision;
}

/** One call of the kernel. */
interface Pass {
  readonly inputs: Attention;
  /** The tokens' own keys and values, within their `qkv`. */
  readonly own: Keys;
  /** All that are attended to. */
  readonly keys: Keys;
}

/**
 * Self-attention within each sequence, from `qkv` [tokens, (heads + 2 * keyHeads) * headSize] to
 * [tokens, heads * headSize]. The backward pass recomputes the softmax, so nothing of length squared
 * is kept.
 */
export function attention(
  qkv: Tensor2D,
  sequences: Sequences,
  options: AttentionOptions,
): Tensor2D {
  const { heads, bias, prefix, cache, global } = options;
  if (cache && (global || isRecording())) {
    throw new RangeError('A cache serves neither a gradient nor a global token.');
  }
  const tokens = endToEnd(sequences.lengths);
  const leading = globalTokensOf(options);
  const firsts = tokens.map(({ start, length }) => ({ start, length: Math.min(leading, length) }));
  const rest = tokens.map(({ start, length }, i) => ({
    start: start + firsts[i].length,
    length: length - firsts[i].length,
  }));
  const passes = global
    ? [
        passOver(qkv, tokens, rest, options),
        passOver(global, tokens, firsts, { ...options, window: Infinity }),
      ]
    : [passOver(qkv, tokens, tokens, options)];

  const out = emptyMatrix(qkv.shape[0], passes[0].inputs.queries.columns);
  const logSums = emptyMatrix(qkv.shape[0], heads);
  const kept: Record<string, Tensor2D> = { out, logSums, ...(bias && { bias }) };
  passes.forEach(({ inputs }, i) => {
    kernels().attention(inputs, out, logSums);
    kept[`queries${i}`] = inputs.queries.tensor;
    kept[`keysValues${i}`] = inputs.keysValues.tensor;
  });

  return record(out, { qkv, global, prefix }, kept, (dy, saved) => {
    const gradients = passes.map((pass, i) =>
      shared(() => {
        const inputs = {
          ...pass.inputs,
          bias: saved.bias,
          queries: within(saved[`queries${i}`], pass.inputs.queries),
          keysValues: within(saved[`keysValues${i}`], pass.inputs.keysValues),
        };
        return passGradients(dy, { ...pass, inputs }, saved.out, saved.logSums, options);
      }),
    );
    return {
      qkv: () => gradients[0]().dQkv.clone(),
      global: () => gradients[1]().dQkv.clone(),
      prefix: () => tf.addN(gradients.flatMap((gradient) => gradient().dPrefix ?? [])),
    };
  });
}

function globalTokensOf({ global, globalTokens = 1 }: AttentionOptions): number {
  return global ? globalTokens : 0;
}

/** The attention of the `asking` rows of each sequence, to its `tokens` and whatever precedes them. */
function passOver(
  qkv: Tensor2D,
  tokens: readonly Run[],
  asking: readonly Run[],
  options: AttentionOptions,
): Pass {
  const { heads, keyHeads = heads, causal, window = Infinity, prefix, cache } = options;
  const width = (qkv.shape[1] / (heads + 2 * keyHeads)) * heads;
  const own = { rows: view(qkv, width, qkv.shape[1] - width), runs: tokens };
  const keys = cache?.append(own, prefix) ?? (prefix ? withPrefix(own, prefix) : own);
  const inputs: Attention = {
    queries: view(qkv, 0, width),
    keysValues: keys.rows,
    spans: asking.map((queries, i) => ({ queries, keys: keys.runs[i] })),
    heads,
    keyHeads,
    before: window,
    after: causal ? 0 : window,
    anchors: (prefix?.shape[0] ?? 0) + globalTokensOf(options),
    bias: options.bias,
    dropout: options.dropout,
    precision: options.precision ?? 'f32',
  };
  return { inputs, own, keys };
}

function passGradients(
  dy: Tensor2D,
  { inputs, own, keys }: Pass,
  out: Tensor2D,
  logSums: Tensor2D,
  { prefix, global }: AttentionOptions,
): { dQkv: Tensor2D; dPrefix?: Tensor2D } {
  const qkv = inputs.queries.tensor;
  // With a global token, each pass leaves out the other's queries.
  const dQkv = global ? tf.zerosLike(qkv) : emptyMatrix(...qkv.shape);
  const dKeys = prefix ? emptyMatrix(keys.rows.rows, keys.rows.columns) : dQkv;
  kernels().attentionGradient(dy, inputs, out, logSums, dQkv, dKeys);
  if (!prefix) return { dQkv };
  const joined = { ...keys, rows: view(dKeys) };
  copyEnds(joined, { ...own, rows: within(dQkv, own.rows) });
  return { dQkv, dPrefix: prefixGradient(joined, prefix.shape) };
}

/** The same part of another tensor. */
function within(tensor: Tensor2D, part: View): View {
  return { ...part, tensor };
}
