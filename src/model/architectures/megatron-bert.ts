import { BERT } from './bert.ts';
import type { Architecture } from './description.ts';

export const MEGATRON_BERT: Architecture = {
  ...BERT,
  type: 'megatron-bert',
  title: 'Megatron-BERT',
  normsFirst: true,
  embeddingNorm: undefined,
  finalNorm: 'encoder.ln',
  modules: { ...BERT.modules, attentionNorm: 'attention.ln', outputNorm: 'ln' },
};
