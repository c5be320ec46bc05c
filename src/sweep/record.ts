/** A sweep as it is stored: plain data, with counts and scores but nothing of any note. */
import { z } from 'zod';
import { UserError } from '../errors.ts';
import { isTaskName, type TaskName } from '../tasks/options.ts';

export const FORMAT_VERSION = 1;

const count = z.int().min(0);
const amount = z.number().min(0);

/** It names only the axes that its method reads, so two settings that train alike are equal. */
const setting = z.object({
  method: z.string(),
  model: z.string().optional(),
  rank: count.optional(),
  learningRate: amount.optional(),
  shots: count.optional(),
  frozenLayers: count.optional(),
});

/** The task's headline score, with its 95% interval. */
const score = z.object({ value: amount, low: amount, high: amount });

const result = z.object({
  /** On the validation notes. */
  score,
  /** Of training, without loading the base model or scoring. */
  seconds: amount,
  /** The same, less the steps taken after the weights that were kept. */
  secondsToPeak: amount,
  /** Absent for a method with no base model. */
  parameters: z.object({ trainable: count, total: count }).optional(),
  /** The notes that it learned from, and their labels. */
  notes: count,
  labels: count,
  bytes: count,
  device: z.string(),
  warnings: z.array(z.string()),
});

const trial = z.object({
  /** Its place in the order, from 1. */
  id: count,
  setting,
  seed: count,
  /** It has neither of these until it has been tried. */
  result: result.optional(),
  failure: z.string().optional(),
});

const base = z.object({ name: z.string(), hash: z.string(), precision: z.string() });

export const sweepSchema = z
  .object({
    formatVersion: z.literal(FORMAT_VERSION),
    task: z.custom<TaskName>((name) => typeof name === 'string' && isTaskName(name)),
    fingerprints: z.object({ notes: count, options: count }),
    /** How many labelled notes the trials draw on, are compared on, and never see. */
    counts: z.object({ train: count, validation: count, test: count }),
    warnings: z.array(z.string()),
    /** Those that have been loaded so far. */
    bases: z.array(base),
    /** Spent on trials, in all sittings. */
    seconds: amount,
    /** The whole grid, in the order in which it is tried. */
    trials: z.array(trial).min(1),
    /** Set once the trials have ended. `test` is absent if there is no test set. */
    winner: z
      .object({
        trial: count,
        test: z.object({ model: score, baseline: score.optional() }).optional(),
      })
      .optional(),
  })
  .refine(
    ({ trials, winner }) =>
      trials.every(({ id }, i) => id === i + 1) && (!winner || winner.trial - 1 in trials),
  );

export type Setting = z.output<typeof setting>;
export type TrialResult = z.output<typeof result>;
export type Trial = z.output<typeof trial>;
export type Sweep = z.output<typeof sweepSchema>;

/** @param place Where it was found, for a complaint. */
export function readSweep(json: unknown, place: string): Sweep {
  if (z.object({ formatVersion: z.int().gt(FORMAT_VERSION) }).safeParse(json).success) {
    throw new UserError(`${place} was written by a newer Bedside; update Bedside to open it.`);
  }
  const sweep = sweepSchema.safeParse(json).data;
  if (sweep) return sweep;
  throw new UserError(`${place} is damaged; start the sweep afresh in another place.`);
}

export function wasTried({ result, failure }: Trial): boolean {
  return result !== undefined || failure !== undefined;
}

/** The same for equal settings, in whatever order their fields were written. */
export function settingKey(own: Setting): string {
  return JSON.stringify(own, Object.keys(setting.shape));
}
