import { BERT } from './bert.ts';
import type { Architecture } from './description.ts';
import { BY_TOKEN, isTied, transform } from './heads.ts';
import { activation, divisorOf, FEWEST_POSITIONS, layerCount, rate, size } from './settings.ts';

export const DISTILBERT: Architecture = {
  ...BERT,
  type: 'distilbert',
  title: 'DistilBERT',
  settings(read) {
    const width = read('dim', size);
    const hidden = read('dropout', rate.default(0.1));
    const attention = read('attention_dropout', rate.default(0.1));
    return {
      width,
      layers: read('n_layers', layerCount),
      heads: read('n_heads', divisorOf(width)),
      inner: read('hidden_dim', size),
      positions: read('max_position_embeddings', size.min(FEWEST_POSITIONS)),
      activation: read('activation', activation('gelu')),
      epsilon: 1e-12,
      dropout: { embeddings: hidden, attention, output: hidden },
    };
  },
  prefix: 'distilbert.',
  tables: { ...BERT.tables, types: undefined },
  blocks: 'transformer.layer',
  modules: {
    qkv: ['attention.q_lin', 'attention.k_lin', 'attention.v_lin'],
    output: 'attention.out_lin',
    attentionNorm: 'sa_layer_norm',
    expand: ['ffn.lin1'],
    contract: 'ffn.lin2',
    outputNorm: 'output_layer_norm',
  },
  heads: (config, read) => ({
    ...BY_TOKEN,
    language: {
      transform: transform(config, 'vocab_transform', config.activation, 'vocab_layer_norm'),
      decoder: 'vocab_projector',
      tied: isTied(read),
      biases: ['vocab_projector.bias'],
    },
    sequence: {
      pooling: 'first',
      transform: transform(config, 'pre_classifier', 'relu'),
      output: 'classifier',
    },
  }),
};
