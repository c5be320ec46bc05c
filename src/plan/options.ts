/** What a plan starts from, and every constant behind it. Safe to import without TensorFlow.js. */
import { z } from 'zod';
import { classifyOptions } from '../tasks/classify/options.ts';

const amount = (most: number): z.ZodNumber => z.number().positive().max(most);

export const planSizes = z.object({
  // The floor catches "7" for 7 billion.
  params: z.number().min(10_000).max(1e15).optional().meta({
    title: 'Model size',
    format: 'large',
    description: 'Its parameters, such as 7B.',
  }),
  corpusGb: amount(1e9).optional().meta({
    title: 'Corpus size',
    description: 'Gigabytes of text.',
  }),
  budget: amount(1e12).optional().meta({
    title: 'Budget',
    format: 'large',
    description: 'Dollars for one run, such as 50K.',
  }),
});

/** The defaults are those of Zhou et al., but for the last three, since the paper gives no carbon. */
export const planConstants = z.object({
  tokensPerGb: z.number().min(100).max(1e10).default(0.35e9).meta({
    title: 'Tokens a gigabyte',
    format: 'large',
    description: 'Typical of clinical notes, until it is measured on yours.',
  }),
  gpuPrice: amount(1e6).default(3).meta({
    title: 'GPU price',
    description: 'Dollars an hour. The default is for a rented A100.',
  }),
  gpuFlops: z.number().min(1e9).max(1e24).default(5.35701e17).meta({
    title: 'GPU speed',
    format: 'large',
    description: 'Operations an hour, as achieved in training. The default is for an A100.',
  }),
  gpus: z.int().min(1).max(1e6).default(1).meta({
    title: 'GPUs',
    description: 'How many work at once. It changes the time, and not the cost.',
  }),
  passes: amount(1e4).default(1).meta({
    title: 'Passes',
    description: 'How many times a run reads its text.',
  }),
  projectMultiple: z.number().min(1).max(1e4).default(5.14).meta({
    title: 'Whole project',
    description: 'Its cost with trials and restarts, in multiples of the final run.',
  }),
  flopsPerParameter: amount(1e3).default(6).meta({
    title: 'Operations a parameter',
    description: 'For each token that is trained on.',
  }),
  scalingSlope: z.number().min(0.1).max(10).default(0.9606).meta({
    title: 'Scaling slope',
    description: 'At the best size, log10(parameters) = slope × log10(tokens) + intercept.',
  }),
  scalingIntercept: z.number().min(-10).max(10).default(-0.8981).meta({
    title: 'Scaling intercept',
    description: 'The other constant of that law.',
  }),
  gpuWatts: amount(1e6).default(400).meta({
    title: 'GPU power',
    description: 'Watts that each one draws.',
  }),
  pue: z.number().min(1).max(10).default(1.1).meta({
    title: 'Data centre overhead',
    description: "Its whole draw over its computers' (PUE).",
  }),
  carbonIntensity: z.number().min(0).max(10).default(0.385).meta({
    title: 'Carbon intensity',
    description: "Kilograms of CO₂e a kilowatt-hour. Put in your own grid's.",
  }),
});

/** The options of a classification run that bear on its time or its memory. */
export const runOptions = classifyOptions.pick({
  model: true,
  shots: true,
  holdout: true,
  epochs: true,
  batchSize: true,
  window: true,
  sampleTokens: true,
  layers: true,
});

export type PlanSizes = z.output<typeof planSizes>;
export type PlanConstants = z.output<typeof planConstants>;
export type RunOptions = z.input<typeof runOptions>;
