import { z } from 'zod';
import type { Architecture, LayerAttention } from './description.ts';
import { isTied, transform } from './heads.ts';
import {
  activation,
  divisorOf,
  flag,
  flagOn,
  layerCount,
  positive,
  rate,
  rotaryPositions,
  size,
  type ReadSetting,
} from './settings.ts';
import { frequencies, olderRope, rope } from './rope.ts';

const LAYER_TYPES = ['full_attention', 'sliding_attention'] as const;

/** Older files give an interval and two thetas; newer ones list each layer's type, and each type's rope. */
function layerAttention(read: ReadSetting, layers: number, headSize: number): LayerAttention[] {
  const older = olderRope(read);
  const ropes = read('rope_parameters', z.partialRecord(z.enum(LAYER_TYPES), rope).default({}));
  const rotary = (type: (typeof LAYER_TYPES)[number], theta: number): Float32Array =>
    frequencies(headSize, ropes[type]?.rope_theta ?? theta, older ?? ropes[type]);
  const fullTheta = read('global_rope_theta', positive.default(160_000));
  const slidingTheta = read('local_rope_theta', positive.nullable().default(10_000)) ?? fullTheta;
  const full = { rotary: rotary('full_attention', fullTheta) };
  const sliding = {
    rotary: rotary('sliding_attention', slidingTheta),
    window: Math.floor(read('local_attention', size.default(128)) / 2),
  };
  const every = read('global_attn_every_n_layers', size.default(3));
  const types = read('layer_types', z.array(z.enum(LAYER_TYPES)).length(layers).optional());
  return Array.from({ length: layers }, (_, layer) =>
    (types ? types[layer] === 'full_attention' : layer % every === 0) ? full : sliding,
  );
}

export const MODERNBERT: Architecture = {
  type: 'modernbert',
  title: 'ModernBERT',
  settings(read) {
    const width = read('hidden_size', size.max(2 ** 20));
    const layers = read('num_hidden_layers', layerCount);
    // Rotation takes a head's values in pairs.
    const heads = read('num_attention_heads', divisorOf(width / 2));
    const attention = read('attention_dropout', rate.default(0));
    return {
      width,
      layers,
      heads,
      inner: read('intermediate_size', size),
      positions: read('max_position_embeddings', rotaryPositions.prefault(8192)),
      attention: layerAttention(read, layers, width / heads),
      activation: read('hidden_activation', activation('gelu')),
      epsilon: read('norm_eps', positive.default(1e-5)),
      dropout: {
        embeddings: read('embedding_dropout', rate.default(0)),
        attention,
        attentionOutput: attention,
        inner: read('mlp_dropout', rate.default(0)),
      },
      biases: {
        attention: read('attention_bias', flag),
        feedForward: read('mlp_bias', flag),
        norms: read('norm_bias', flag),
      },
    };
  },
  prefix: 'model.',
  tables: { words: 'embeddings.tok_embeddings' },
  embeddingNorm: 'embeddings.norm',
  finalNorm: 'final_norm',
  blocks: 'layers',
  modules: {
    attentionNorm: 'attn_norm',
    qkv: ['attn.Wqkv'],
    output: 'attn.Wo',
    outputNorm: 'mlp_norm',
    expand: ['mlp.Wi'],
    contract: 'mlp.Wo',
  },
  normsFirst: true,
  gated: true,
  heads: (config, read) => {
    const head = transform(
      config,
      'head.dense',
      read('classifier_activation', activation('gelu')),
      'head.norm',
      { dense: read('classifier_bias', flag), norm: read('norm_bias', flag) },
    );
    const byToken = { transform: head, output: 'classifier' };
    const pooling = read('classifier_pooling', z.enum(['cls', 'mean']).default('cls'));
    const biases = read('decoder_bias', flagOn) ? ['decoder.bias'] : [];
    return {
      language: { transform: head, decoder: 'decoder', tied: isTied(read), biases },
      sequence: { ...byToken, pooling: pooling === 'cls' ? 'first' : 'mean' },
      token: byToken,
      answer: byToken,
    };
  },
};
