import { z } from 'zod';

export const kitOptions = z.object({
  full: z.boolean().default(false).meta({
    title: 'Whole app',
    description: 'Hold the whole app, with training and the demos, and not only the Use screen.',
  }),
  weights: z.enum(['auto', 'int8', 'original']).default('auto').meta({
    title: 'Base weights',
    description:
      'How base weights are stored. auto takes 8 bits, a quarter of the size, for those that have passed the precision rule.',
  }),
});

export type KitOptions = z.output<typeof kitOptions>;
