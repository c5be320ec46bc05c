import { z } from 'zod';
import { BERT, bertSettings } from './bert.ts';
import type { Architecture } from './description.ts';

export const ROBERTA: Architecture = {
  ...BERT,
  title: 'RoBERTa',
  // Positions count from the one after the padding token's id.
  settings: (read) => bertSettings(read, read('pad_token_id', z.int().min(0).default(1)) + 1),
  prefix: 'roberta.',
  doubleSeparator: true,
};
