/** What the Features screen keeps in a project. */
import { z } from 'zod';
import { Cache, Part } from '../../../store/part.ts';
import type { Finding } from '../../../tasks/features/decide.ts';
import { packSchema } from '../../../tasks/features/pack.ts';

const share = z.number().min(0).max(1);
const offset = z.int().min(0);

const settingsSchema = z.object({
  pack: packSchema,
  thresholds: z.object({ answerThreshold: share, classThreshold: share }),
  /** The run that was trained on this pack. */
  run: z.string().optional(),
});

const correctionSchema = z.object({
  value: z.union([z.string(), z.number()]),
  /** The words that the user was shown, where the correction says what they mean. */
  answer: z.object({ start: offset, end: offset }).optional(),
});

export type Settings = z.output<typeof settingsSchema>;
export type Correction = z.output<typeof correctionSchema>;
/** By the feature's name. */
export type Findings = Readonly<Record<string, readonly Finding[]>>;

export const SETTINGS = new Part('features', 1, settingsSchema);
/** Under a report's position and a feature's name, as in `12/er`. */
export const CORRECTIONS = new Part('feature-corrections', 1, correctionSchema);
/** Those of a run of reports, under the model's run and the position of the first. */
export const FINDINGS = new Cache<Findings[]>('feature-findings');
