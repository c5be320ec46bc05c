import { z } from 'zod';

export const importOptions = z.strictObject({
  labels: z.array(z.string().min(1)).optional().meta({
    description:
      "The labels' names in the order of the head's rows, since PEFT does not save them.",
  }),
  multiLabel: z.boolean().optional().meta({
    description: 'The head was trained to give a note any number of the labels.',
  }),
  model: z.string().min(1).optional().meta({
    description: 'The Hub name or folder of the base model, if not the one that the adapter names.',
  }),
  window: z.int().min(8).max(8192).optional().meta({
    description: 'Tokens read at once. The default is as many as the base model takes.',
  }),
});

export type ImportOptions = z.input<typeof importOptions>;
