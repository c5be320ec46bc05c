import { z } from 'zod';
import { BERT, bertSettings } from './bert.ts';
import type { Architecture } from './description.ts';
import { BY_TOKEN, isTied, transform } from './heads.ts';

export const ROBERTA: Architecture = {
  ...BERT,
  type: 'roberta',
  title: 'RoBERTa',
  // Positions count from the one after the padding token's id.
  settings: (read) => bertSettings(read, read('pad_token_id', z.int().min(0).default(1)) + 1),
  prefix: 'roberta.',
  doubleSeparator: true,
  heads: (config, read) => ({
    ...BY_TOKEN,
    language: {
      transform: transform(config, 'lm_head.dense', 'gelu', 'lm_head.layer_norm'),
      decoder: 'lm_head.decoder',
      tied: isTied(read),
      biases: ['lm_head.decoder.bias', 'lm_head.bias'],
    },
    sequence: {
      pooling: 'first',
      transform: transform(config, 'classifier.dense', 'tanh'),
      output: 'classifier.out_proj',
    },
  }),
};
