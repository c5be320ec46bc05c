import type { Architecture, Settings } from './description.ts';
import { BY_TOKEN, isTied, transform } from './heads.ts';
import {
  activation,
  divisorOf,
  FEWEST_POSITIONS,
  layerCount,
  only,
  positive,
  rate,
  size,
  type ReadSetting,
} from './settings.ts';

/** The keys that BERT's descendants share. */
export function bertSettings(read: ReadSetting, firstPosition = 0): Settings {
  read('position_embedding_type', only('absolute'));
  read('is_decoder', only(false));
  const width = read('hidden_size', size);
  const rows = read('max_position_embeddings', size.min(firstPosition + FEWEST_POSITIONS));
  const hidden = read('hidden_dropout_prob', rate.default(0.1));
  const attention = read('attention_probs_dropout_prob', rate.default(0.1));
  return {
    width,
    layers: read('num_hidden_layers', layerCount),
    heads: read('num_attention_heads', divisorOf(width)),
    inner: read('intermediate_size', size),
    positions: rows - firstPosition,
    firstPosition,
    tokenTypes: read('type_vocab_size', size.default(2)),
    activation: read('hidden_act', activation('gelu')),
    epsilon: read('layer_norm_eps', positive.default(1e-12)),
    dropout: { embeddings: hidden, attention, attentionOutput: hidden, output: hidden },
  };
}

export const BERT: Architecture = {
  type: 'bert',
  title: 'BERT',
  settings: bertSettings,
  prefix: 'bert.',
  tables: {
    words: 'embeddings.word_embeddings',
    positions: 'embeddings.position_embeddings',
    types: 'embeddings.token_type_embeddings',
  },
  embeddingNorm: 'embeddings.LayerNorm',
  blocks: 'encoder.layer',
  modules: {
    qkv: ['attention.self.query', 'attention.self.key', 'attention.self.value'],
    output: 'attention.output.dense',
    attentionNorm: 'attention.output.LayerNorm',
    expand: ['intermediate.dense'],
    contract: 'output.dense',
    outputNorm: 'output.LayerNorm',
  },
  heads: (config, read) => ({
    ...BY_TOKEN,
    language: {
      transform: transform(
        config,
        'cls.predictions.transform.dense',
        config.activation,
        'cls.predictions.transform.LayerNorm',
      ),
      decoder: 'cls.predictions.decoder',
      tied: isTied(read),
      biases: ['cls.predictions.decoder.bias', 'cls.predictions.bias'],
    },
    sequence: {
      pooling: 'first',
      transform: transform(config, 'pooler.dense', 'tanh'),
      output: 'classifier',
    },
  }),
};
