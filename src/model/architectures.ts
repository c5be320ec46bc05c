/** An architecture is a description over the one block in `encoder.ts`: mostly, what things are named. */

/** The linear layers of a block. */
export const PROJECTIONS = ['query', 'key', 'value', 'output', 'expand', 'contract'] as const;
export type Projection = (typeof PROJECTIONS)[number];

export interface Architecture {
  /** The key in config.json of each setting. */
  readonly settings: Record<
    'width' | 'layers' | 'heads' | 'inner' | 'activation' | 'dropout' | 'attentionDropout',
    string
  >;
  /** What a checkpoint saved with a head puts before every name. */
  readonly prefix: string;
  readonly hasTokenTypes: boolean;
  /** Whether dropout follows the attention's output projection, as well as the feed-forward. */
  readonly dropsAttentionOutput: boolean;
  /** Followed by the block's number, then a name from `modules`. */
  readonly blocks: string;
  readonly modules: Record<Projection | 'attentionNorm' | 'outputNorm', string>;
}

export const ARCHITECTURES: ReadonlyMap<string, Architecture> = new Map([
  [
    'bert',
    {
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
      dropsAttentionOutput: true,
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
    },
  ],
  [
    'distilbert',
    {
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
    },
  ],
]);

export function moduleName(
  { blocks, modules }: Architecture,
  layer: number,
  module: keyof Architecture['modules'],
): string {
  return `${blocks}.${layer}.${modules[module]}`;
}
