import { z } from 'zod';
import { methodOption, METHODS, type Methods } from '../../train/methods.ts';
import { trainingOptions } from '../../train/options.ts';

const { head, baseline, ...adapting } = METHODS;

export const CLASSIFY_METHODS = {
  ...adapting,
  setfit: {
    ...METHODS.lora,
    title: 'SetFit',
    description: 'Learns from pairs of notes which belong together, then learns to label them.',
  },
  head,
  baseline,
} as const satisfies Methods;

export const classifyOptions = trainingOptions.extend({
  method: methodOption(CLASSIFY_METHODS),
  sampleTokens: z.int().min(8).max(8192).default(128).meta({
    title: 'Tokens sampled per note',
    needs: 'steps',
    description:
      'How much of a long note one training step draws. Heads, scores and answers read all of it.',
  }),
  blend: z.enum(['auto', 'never']).default('auto').meta({
    title: 'Blend with the baseline',
    needs: 'base',
    description:
      'auto mixes in the word-count baseline as far as held-out or cross-validated notes favour it.',
  }),
});

export type ClassifyOptions = z.output<typeof classifyOptions>;
