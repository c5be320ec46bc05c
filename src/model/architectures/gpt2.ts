import type { Architecture } from './description.ts';
import { BY_TOKEN, isTied } from './heads.ts';
import {
  activation,
  divisorOf,
  FEWEST_POSITIONS,
  layerCount,
  only,
  positive,
  rate,
  size,
} from './settings.ts';

export const GPT2: Architecture = {
  type: 'gpt2',
  title: 'GPT-2',
  settings(read) {
    read('scale_attn_weights', only(true));
    read('scale_attn_by_inverse_layer_idx', only(false));
    read('add_cross_attention', only(false));
    const width = read('n_embd', size);
    const residual = read('resid_pdrop', rate.default(0.1));
    return {
      width,
      layers: read('n_layer', layerCount),
      heads: read('n_head', divisorOf(width)),
      inner: read('n_inner', size.default(4 * width)),
      positions: read('n_positions', size.min(FEWEST_POSITIONS)),
      activation: read('activation_function', activation('gelu_new')),
      epsilon: read('layer_norm_epsilon', positive.default(1e-5)),
      dropout: {
        embeddings: read('embd_pdrop', rate.default(0.1)),
        attention: read('attn_pdrop', rate.default(0.1)),
        attentionOutput: residual,
        output: residual,
      },
    };
  },
  prefix: 'transformer.',
  tables: { words: 'wte', positions: 'wpe' },
  finalNorm: 'ln_f',
  blocks: 'h',
  modules: {
    attentionNorm: 'ln_1',
    qkv: ['attn.c_attn'],
    output: 'attn.c_proj',
    outputNorm: 'ln_2',
    expand: ['mlp.c_fc'],
    contract: 'mlp.c_proj',
  },
  normsFirst: true,
  causal: true,
  transposed: true,
  heads: (_, read) => ({
    ...BY_TOKEN,
    language: { decoder: 'lm_head', tied: isTied(read), biases: [] },
    sequence: { pooling: 'last', output: 'score', unbiased: true },
  }),
};
