import { z } from 'zod';

const text = z.string();
const count = z.int().min(0);
const readings = z.array(z.object({ id: text, probabilities: z.array(z.number()) }));

export const findingsSchema = z.object({
  test: readings,
  crossValidated: readings,
  curve: z.array(
    z.object({ examples: count, score: z.number(), low: z.number(), high: z.number() }),
  ),
  cases: z.array(z.object({ id: text, label: text, embedding: z.array(z.number()) })).optional(),
  shortcuts: z
    .array(
      z.object({
        phrase: text,
        kind: z.enum(['name', 'place', 'boilerplate']),
        label: text,
        cases: count,
        withLabel: count,
        reliance: z.number(),
      }),
    )
    .optional(),
});
