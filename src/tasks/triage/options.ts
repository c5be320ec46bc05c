import { z } from 'zod';
import { trainingOptions } from '../../train/options.ts';
import { classifyOptions } from '../classify/options.ts';

export const triageOptions = trainingOptions.extend({
  strategy: z.enum(['segment', 'concatenate', 'vote']).default('segment').meta({
    title: 'Strategy',
    description:
      'segment reads the whole history at once; concatenate reads only its newest tokens; vote takes the commonest answer of its notes.',
  }),
  coverage: z.number().min(0.5).max(0.99).default(0.9).meta({
    title: 'Coverage',
    description: 'How often the set of plausible teams should hold the right one.',
  }),
  mask: z.array(z.string().min(1)).optional().meta({
    title: 'Masked phrases',
    description: 'Phrases to cut from the training text. They are not saved with the model.',
  }),
  truncate: z.int().min(8).max(8192).optional().meta({
    title: 'Tokens kept',
    description: 'How many of the newest tokens concatenate reads. The default is 510.',
  }),
  window: z.int().min(8).max(8192).default(48).meta({
    title: 'Segment length',
    description: 'Tokens in a segment, for segment and vote.',
    needs: 'base',
  }),
  sampleTokens: z.int().min(8).max(10_000_000).default(128).meta({
    title: 'Tokens sampled per history',
    description:
      'How much of a long history one training step draws. Memory use does not depend on it. Scores and answers read all of it.',
    needs: 'steps',
  }),
  blend: classifyOptions.shape.blend,
});

export type TriageOptions = z.output<typeof triageOptions>;

/** Tokens read at once. With its two special tokens, a concatenated history fills BERT's 512 positions. */
export function windowOf({ window, strategy, truncate = 510 }: TriageOptions): number {
  return strategy === 'concatenate' ? truncate : window;
}
