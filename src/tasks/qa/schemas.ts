/** Checks of the scores in a saved model, and of the findings in a project file. */
import { z } from 'zod';
import type { AnswerScores, QaReading, QaScores } from './types.ts';

const interval = z.object({ low: z.number(), high: z.number() });
const figures = z.object({
  n: z.int().min(0),
  exactMatch: z.number(),
  f1: z.number(),
  intervals: z.object({ exactMatch: interval, f1: interval }),
});
const outline = figures.extend({
  documents: z.int().min(0),
  answerable: figures.optional(),
  unanswerable: figures.optional(),
  perLabel: z.record(z.string(), figures).optional(),
});
/** Checked but not rebuilt, because zod would drop a type called `__proto__`. */
const answerScores = z.custom<AnswerScores>((value) => outline.safeParse(value).success);

export const scoresSchema: z.ZodType<QaScores> = z.object({
  model: answerScores,
  baseline: answerScores,
});

const range = z.object({ start: z.int().min(0), end: z.int().min(0) });
const reply = z.object({
  id: z.string().optional(),
  label: z.string().optional(),
  question: z.string(),
  answer: range.extend({ text: z.string(), score: z.number() }).nullable(),
  right: z.array(range),
  exactMatch: z.number(),
  f1: z.number(),
});

export const findingsSchema: z.ZodType<{ test: QaReading[] }> = z.object({
  test: z.array(z.object({ id: z.string(), answers: z.array(reply) })),
});
