import { z } from 'zod';
import type { ClassScores } from '../../train/metrics.ts';
import type { Comparison } from './types.ts';

const count = z.int().min(0);
const score = z.number();
const interval = z.object({ low: score, high: score });

export const labelScoresSchema = z.object({
  ...{ support: count, predicted: count, correct: count },
  ...{ precision: score, recall: score, f1: score },
  intervals: z.object({ precision: interval, recall: interval, f1: interval }),
});

function figures<Value extends z.ZodType>(value: Value): z.ZodType {
  const always = { accuracy: value, macroF1: value, weightedF1: value, balancedAccuracy: value };
  return z.object({ ...always, microF1: value.optional(), rocAuc: value.optional() });
}

const scoresOutline = figures(score).and(
  z.object({
    n: count,
    intervals: figures(interval),
    perLabel: z.record(z.string(), labelScoresSchema),
    confusion: z
      .object({ labels: z.array(z.string()), counts: z.array(z.array(count)) })
      .optional(),
  }),
);

/** Checked but not rebuilt, because zod would drop a label called `__proto__`. */
const scores = z.custom<ClassScores>((value) => scoresOutline.safeParse(value).success);

export const comparisonSchema: z.ZodType<Comparison> = z.object({
  model: scores,
  baseline: scores,
  unblended: scores.optional(),
  byLength: z
    .array(z.object({ from: count, to: count.optional(), model: scores, baseline: scores }))
    .optional(),
  sets: z.object({ stated: score, covered: score, meanSize: score }).optional(),
});
