import { z } from 'zod';
import { DEFAULT_CHECKPOINT } from '../model/source.ts';

/**
 * The options that every task shares. Flags, form fields, validation and the reference page all
 * come from these declarations. This file is safe to import without TensorFlow.js.
 */
export const trainingOptions = z.strictObject({
  model: z.string().min(1).default(DEFAULT_CHECKPOINT).meta({
    title: 'Base model',
    description: 'A Hub name or a folder.',
  }),
  method: z.enum(['lora', 'prompt', 'head', 'baseline']).default('lora').meta({
    title: 'Method',
    description:
      'What is trained: LoRA, a soft prompt, a head on the frozen encoder, or word counts alone.',
  }),
  shots: z.int().min(1).optional().meta({
    title: 'Notes per label',
    description: 'Train on this many notes of each label, and score on notes from the rest.',
  }),
  seed: z.int().min(0).max(0xffffffff).default(0).meta({
    title: 'Seed',
    description: 'Fixes the split, the order of notes and every other random choice.',
  }),
  epochs: z.int().min(1).max(1000).optional().meta({
    title: 'Epochs',
    description: 'Passes over the notes. The default depends on how many there are.',
  }),
  learningRate: z.number().positive().max(1).optional().meta({
    title: 'Learning rate',
    description: "The adapter's peak rate. The default depends on the method.",
  }),
});

export type TrainingOptions = z.output<typeof trainingOptions>;
