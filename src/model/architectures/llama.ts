import type { Architecture } from './description.ts';
import { GPT2 } from './gpt2.ts';
import { isTied } from './heads.ts';
import {
  activation,
  divisorOf,
  even,
  flag,
  flagOn,
  layerCount,
  positive,
  rate,
  rotaryPositions,
  size,
} from './settings.ts';
import { frequencies, olderRope, rope } from './rope.ts';

export const LLAMA: Architecture = {
  type: 'llama',
  title: 'Llama',
  settings(read) {
    const width = read('hidden_size', size);
    const layers = read('num_hidden_layers', layerCount);
    const heads = read('num_attention_heads', divisorOf(width));
    const headSize = read('head_dim', even.max(1024).prefault(width / heads));
    const scaling = olderRope(read) ?? read('rope_parameters', rope.optional());
    const rotary = frequencies(headSize, read('rope_theta', positive.default(10_000)), scaling);
    return {
      width,
      layers,
      heads,
      headSize,
      keyHeads: read('num_key_value_heads', divisorOf(heads).default(heads)),
      inner: read('intermediate_size', size),
      positions: read('max_position_embeddings', rotaryPositions.prefault(2048)),
      attention: Array.from({ length: layers }, () => ({ rotary })),
      activation: read('hidden_act', activation('silu')),
      epsilon: read('rms_norm_eps', positive.default(1e-6)),
      dropout: { attention: read('attention_dropout', rate.default(0)) },
      biases: {
        attention: read('attention_bias', flag),
        feedForward: read('mlp_bias', flag),
        norms: false,
      },
    };
  },
  prefix: 'model.',
  tables: { words: 'embed_tokens' },
  finalNorm: 'norm',
  blocks: 'layers',
  modules: {
    attentionNorm: 'input_layernorm',
    qkv: ['self_attn.q_proj', 'self_attn.k_proj', 'self_attn.v_proj'],
    output: 'self_attn.o_proj',
    outputNorm: 'post_attention_layernorm',
    expand: ['mlp.gate_proj', 'mlp.up_proj'],
    contract: 'mlp.down_proj',
  },
  normsFirst: true,
  normForm: 'rms',
  gated: true,
  causal: true,
  heads: (config, read) => ({
    ...GPT2.heads(config, read),
    language: { decoder: 'lm_head', tied: isTied(read, false), biases: [] },
    token: { output: 'score', unbiased: !read('token_classification_bias', flagOn) },
  }),
};
