/** What a project keeps of its phrase review, besides the decisions. */
import { z } from 'zod';
import { DEFAULT_CHECKPOINT } from '../../../model/source.ts';
import { CLASSIFIER_NAMES } from '../../../phrases/classifiers/methods.ts';

const method = z.enum(CLASSIFIER_NAMES);
const score = z.object({ value: z.number(), low: z.number(), high: z.number() });

export const phraseSettings = z.object({
  /** The encoders that vote. The first orders the queue, and the classifiers build on it. */
  models: z.array(z.string()).min(1),
  /** By model, where the user has set one. */
  thresholds: z.record(z.string(), z.number()),
  comparison: z
    .object({
      heldOut: z.int(),
      confirmed: z.int(),
      rows: z.array(z.object({ method, accuracy: score, macroF1: score, seconds: z.number() })),
    })
    .optional(),
  /** The classifier that suggests categories, and its answers by the key of a phrase. */
  categoriser: z
    .object({
      method,
      confirmed: z.int(),
      answers: z.array(z.tuple([z.string(), z.string()])),
    })
    .optional(),
});

export type PhraseSettings = z.output<typeof phraseSettings>;

export const USUAL_SETTINGS: PhraseSettings = { models: [DEFAULT_CHECKPOINT], thresholds: {} };
