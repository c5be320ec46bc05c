import { z } from 'zod';
import { PROJECTIONS } from '../model/architectures.ts';
import { DEFAULT_CHECKPOINT } from '../model/source.ts';
import { methodOption, METHODS, OPTIMISERS } from './methods.ts';

/**
 * The options that every task shares. Flags, form fields, validation and the reference page all
 * come from these declarations. This file is safe to import without TensorFlow.js.
 */
export const trainingOptions = z.strictObject({
  model: z.string().min(1).default(DEFAULT_CHECKPOINT).meta({
    title: 'Base model',
    needs: 'base',
    description: 'A Hub name or a folder.',
  }),
  method: methodOption(METHODS),
  shots: z.int().min(0).optional().meta({
    title: 'Notes per label',
    description: 'Train on only this many notes of each label. 0 is zero-shot, by a template.',
  }),
  seed: z.int().min(0).max(0xffffffff).default(0).meta({
    title: 'Seed',
    description: 'Fixes every random choice that the run makes.',
  }),
  holdout: z.number().min(0).max(0.5).default(0.15).meta({
    title: 'Share held out',
    description: 'The share of notes kept from training to score on. With 0 there are no scores.',
  }),
  splitColumn: z.string().min(1).optional().meta({
    title: 'Split column',
    description:
      'Score on the notes that have "test" in this column, in place of a held-out share.',
  }),
  epochs: z.int().min(1).max(1000).optional().meta({
    title: 'Epochs',
    needs: 'steps',
    description: 'Passes over the notes. The default depends on how many there are.',
  }),
  learningRate: z.number().positive().max(1).optional().meta({
    title: 'Learning rate',
    needs: 'steps',
    description: "The adapter's peak rate. The default depends on the method.",
  }),
  optimiser: z.enum(OPTIMISERS).optional().meta({
    title: 'Optimiser',
    needs: 'steps',
    description: 'Adafactor needs less memory. The default is AdamW.',
  }),
  batchSize: z.int().min(1).max(1024).default(16).meta({
    title: 'Batch size',
    needs: 'steps',
    description: 'Examples in one step. Memory use does not depend on it.',
  }),
  window: z.int().min(8).max(8192).default(254).meta({
    title: 'Window',
    needs: 'base',
    description: 'Tokens read at once. A longer note is read whole, as several windows.',
  }),
  rank: z.int().min(1).max(256).default(8).meta({
    title: 'LoRA rank',
    description: 'The inner size of each low-rank update.',
  }),
  alpha: z.number().positive().default(16).meta({
    title: 'LoRA alpha',
    description: 'Updates are scaled by alpha over rank.',
  }),
  dropout: z.number().min(0).max(0.9).default(0.1).meta({
    title: 'LoRA dropout',
    description: "The share of an update's inputs dropped in training.",
  }),
  modules: z.array(z.enum(PROJECTIONS)).min(1).default(['query', 'value']).meta({
    title: 'LoRA modules',
    description: "Which of each block's layers adapt. expand and contract are the feed-forward.",
  }),
  layers: z.int().min(1).optional().meta({
    title: 'Layers',
    description: 'How many blocks adapt, counted from the top. The default is all.',
  }),
  promptLength: z.int().min(1).max(256).default(20).meta({
    title: 'Prompt length',
    description: 'Learned vectors put before the text, by the prompt, p-tuning and prefix methods.',
  }),
});

/** A task may have methods of its own, so any name can come. */
export type TrainingOptions = Omit<z.output<typeof trainingOptions>, 'method'> & { method: string };
