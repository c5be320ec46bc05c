import { z } from 'zod';
import { trainingOptions } from '../../train/options.ts';

export const classifyOptions = trainingOptions.extend({
  sampleTokens: z.int().min(8).max(8192).default(128).meta({
    title: 'Tokens sampled per note',
    description:
      'How much of a long note one training step draws. Heads, scores and answers read all of it.',
  }),
  blend: z.enum(['auto', 'never']).default('auto').meta({
    title: 'Blend with the baseline',
    description:
      'auto mixes in the word-count baseline as far as held-out or cross-validated notes favour it.',
  }),
});

export type ClassifyOptions = z.output<typeof classifyOptions>;
