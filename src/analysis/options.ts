/** Safe to import without TensorFlow.js. */
import { z } from 'zod';

export const analysisOptions = z.object({
  sample: z.int().min(10).max(5000).default(2000).meta({
    title: 'Notes measured',
    description: 'With more notes than this, a seeded sample is measured, labelled notes first.',
  }),
  shots: z.array(z.int().min(1).max(1000)).min(1).max(12).default([1, 2, 4, 8, 16, 32]).meta({
    title: 'Notes per label',
    description: 'How many notes of each label the frozen probe learns from.',
  }),
  draws: z.int().min(1).max(50).default(5).meta({
    title: 'Draws',
    description: "How many times the probe's notes are drawn afresh.",
  }),
  seed: z.int().min(0).max(0xffffffff).default(0).meta({
    title: 'Seed',
    description: 'Fixes the sample, the draws and the clusters.',
  }),
});

export type AnalysisOptions = z.output<typeof analysisOptions>;
