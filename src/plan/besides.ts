/**
 * The seconds that a run spends outside the encoder. That work is on one thread, whose speed varies
 * less between computers, so these constants were measured once: see docs/planning.md.
 */
import type { Config } from '../model/config.ts';
import type { ClassPlan } from '../tasks/classify/types.ts';
import { characters } from '../tasks/job.ts';
import { weightsOf } from './shape.ts';

/** Loading the program, and compiling its kernels. */
export const STARTING_SECONDS = 1;
/** To read a weight from the disk and pack it. */
const LOADING = 1e-8;
/** For each character of a file. */
const READING = 1.2e-7;
/** For each character, to count terms, and for each label too, to fit and cross-validate. */
const BASELINE = { counting: 1.2e-6, fitting: 1e-7 };
/** For each number in the rows of a head and each label, over all its folds and its learning curve. */
const HEAD = 6e-7;
/** As many as cross-validation fits a head on. */
const MOST_HEAD_NOTES = 2000;

export function loadingSeconds(config: Config): number {
  return LOADING * (weightsOf(config) + config.vocabulary * config.wordWidth);
}

/** Every classification run reads so many characters of notes, and fits the word-count baseline. */
export function textSeconds({ train, labels }: ClassPlan, read: number): number {
  const baseline = BASELINE.counting + labels.length * BASELINE.fitting;
  return READING * read + baseline * characters(train);
}

/** @param notes How many the first head is fitted on. */
export function headSeconds(notes: number, labels: number, { width }: Config): number {
  return HEAD * Math.min(notes, MOST_HEAD_NOTES) * labels * width;
}
