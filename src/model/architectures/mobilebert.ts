import { BERT, bertSettings } from './bert.ts';
import type { Architecture } from './description.ts';
import {} from './heads.ts';
import { activation, divisorOf, flagOn, layerCount, only, rate, size } from './settings.ts';

export const MOBILEBERT: Architecture = {
  ...BERT,
  type: 'mobilebert',
  title: 'MobileBERT',
  settings(read) {
    read('trigram_input', only(true));
    read('use_bottleneck', only(true));
    read('use_bottleneck_attention', only(false));
    read('key_query_shared_bottleneck', only(true));
    read('normalization_type', only('no_norm'));
    const narrow = read('intra_bottleneck_size', size.default(128));
    const heads = read('num_attention_heads', divisorOf(narrow));
    const hidden = read('hidden_dropout_prob', rate.default(0));
    const settings = bertSettings(read);
    const earlier = read('num_feedforward_networks', layerCount.max(16).default(4)) - 1;
    return {
      ...settings,
      headSize: narrow / heads,
      wordWidth: read('embedding_size', size.default(128)),
      activation: read('hidden_act', activation('relu')),
      dropout: { embeddings: hidden, attention: settings.dropout.attention, widened: hidden },
      bottleneck: {
        width: narrow,
        residual: { dense: 'bottleneck.input.dense', norm: 'bottleneck.input.LayerNorm' },
        queryKey: { dense: 'bottleneck.attention.dense', norm: 'bottleneck.attention.LayerNorm' },
        widen: { dense: 'output.bottleneck.dense', norm: 'output.bottleneck.LayerNorm' },
        feedForwards: Array.from({ length: earlier }, (_, i) => `ffn.${i}.`),
      },
    };
  },
  prefix: 'mobilebert.',
  trigrams: 'embeddings.embedding_transformation',
  normForm: 'affine',
  heads: (config, read) => {
    const heads = BERT.heads(config, read);
    const pools = read('classifier_activation', flagOn);
    return {
      ...heads,
      language: { ...heads.language, rest: 'cls.predictions.dense.weight' },
      sequence: { ...heads.sequence, transform: pools ? heads.sequence.transform : undefined },
    };
  },
};
