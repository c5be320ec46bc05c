import { z } from 'zod';
import { trainingOptions } from '../../train/options.ts';

export const classifyOptions = trainingOptions.extend({
  blend: z.enum(['auto', 'never']).default('auto').meta({
    title: 'Blend with the baseline',
    description: 'auto mixes in the word-count baseline as far as validation favours it.',
  }),
});

export type ClassifyOptions = z.output<typeof classifyOptions>;
