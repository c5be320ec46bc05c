/** An architecture is a description over the one block in `encoder.ts`: mostly, what things are named. */
import type { Precision } from '../tensor/options.ts';

/** The linear layers of a block. */
export const PROJECTIONS = ['query', 'key', 'value', 'output', 'expand', 'contract'] as const;
export type Projection = (typeof PROJECTIONS)[number];

export interface Architecture {
  readonly title: string;
  /** The key in config.json of each setting. */
  readonly settings: Record<
    'width' | 'layers' | 'heads' | 'inner' | 'activation' | 'dropout' | 'attentionDropout',
    string
  >;
  /** What a checkpoint saved with a head puts before every name. */
  readonly prefix: string;
  readonly hasTokenTypes: boolean;
  /** Whether the first position is the one after the padding token's id, rather than 0. */
  readonly countsFromPadding: boolean;
  /** Whether dropout follows the attention's output projection, as well as the feed-forward. */
  readonly dropsAttentionOutput: boolean;
  /** Whether each sub-layer's input is normalised, rather than its sum with the residual. */
  readonly normsFirst: boolean;
  /** The one norm outside the blocks: after the last if `normsFirst`, and else before the first. */
  readonly outerNorm: string;
  /** Followed by the block's number, then a name from `modules`. */
  readonly blocks: string;
  readonly modules: Record<Projection | 'attentionNorm' | 'outputNorm', string>;
  /** What `auto` means on a CPU: int8 only where real checkpoints have passed the precision rule. */
  readonly usualPrecision: Precision;
}

const BERT: Architecture = {
  title: 'BERT',
  settings: {
    width: 'hidden_size',
    layers: 'num_hidden_layers',
    heads: 'num_attention_heads',
    inner: 'intermediate_size',
    activation: 'hidden_act',
    dropout: 'hidden_dropout_prob',
    attentionDropout: 'attention_probs_dropout_prob',
  },
  prefix: 'bert.',
  hasTokenTypes: true,
  countsFromPadding: false,
  dropsAttentionOutput: true,
  normsFirst: false,
  outerNorm: 'embeddings.LayerNorm',
  blocks: 'encoder.layer',
  modules: {
    query: 'attention.self.query',
    key: 'attention.self.key',
    value: 'attention.self.value',
    output: 'attention.output.dense',
    attentionNorm: 'attention.output.LayerNorm',
    expand: 'intermediate.dense',
    contract: 'output.dense',
    outputNorm: 'output.LayerNorm',
  },
  usualPrecision: 'int8',
};

const DISTILBERT: Architecture = {
  ...BERT,
  title: 'DistilBERT',
  settings: {
    width: 'dim',
    layers: 'n_layers',
    heads: 'n_heads',
    inner: 'hidden_dim',
    activation: 'activation',
    dropout: 'dropout',
    attentionDropout: 'attention_dropout',
  },
  prefix: 'distilbert.',
  hasTokenTypes: false,
  dropsAttentionOutput: false,
  blocks: 'transformer.layer',
  modules: {
    query: 'attention.q_lin',
    key: 'attention.k_lin',
    value: 'attention.v_lin',
    output: 'attention.out_lin',
    attentionNorm: 'sa_layer_norm',
    expand: 'ffn.lin1',
    contract: 'ffn.lin2',
    outputNorm: 'output_layer_norm',
  },
};

const ROBERTA: Architecture = {
  ...BERT,
  title: 'RoBERTa',
  prefix: 'roberta.',
  countsFromPadding: true,
  usualPrecision: 'int8',
};

const MEGATRON_BERT: Architecture = {
  ...BERT,
  title: 'Megatron-BERT',
  normsFirst: true,
  outerNorm: 'encoder.ln',
  modules: { ...BERT.modules, attentionNorm: 'attention.ln', outputNorm: 'ln' },
  usualPrecision: 'f32',
};

/** By `model_type` in config.json. */
export const ARCHITECTURES: ReadonlyMap<string, Architecture> = new Map([
  ['bert', BERT],
  ['distilbert', DISTILBERT],
  ['roberta', ROBERTA],
  ['megatron-bert', MEGATRON_BERT],
]);

/** "BERT, DistilBERT or ...", for a sentence. */
export const ARCHITECTURE_TITLES = Array.from(ARCHITECTURES.values(), ({ title }) => title)
  .join(', ')
  .replace(/, (?=[^,]*$)/, ' or ');

export function moduleName(
  { blocks, modules }: Architecture,
  layer: number,
  module: keyof Architecture['modules'],
): string {
  return `${blocks}.${layer}.${modules[module]}`;
}
