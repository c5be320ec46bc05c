/** Checks a saved report, which screens show as it stands. */
import { z } from 'zod';
import type { Report } from './types.ts';

const count = z.int().min(0);

export function reportSchema<Scores>(scores: z.ZodType<Scores>): z.ZodType<Report<Scores>> {
  return z.object({
    counts: z.object({ train: count, validation: count, test: count }),
    scores: scores.optional(),
    losses: z.array(z.object({ step: count, value: z.number() })),
    parameters: z.object({ trainable: count, total: count }).optional(),
    ending: z.enum(['finished', 'no-improvement', 'stopped']),
    seconds: z.number(),
    device: z.object({ kind: z.enum(['cpu', 'webgpu']), description: z.string() }),
    warnings: z.array(z.string()),
  });
}
