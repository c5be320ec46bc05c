/**
 * Counts work in multiply-adds, from a model's shape alone. A device's speed is the trial's work over
 * its time, so one short trial predicts any model, notes and options.
 */
import { sum } from '../numbers.ts';
import { stepCost } from '../tasks/adapters.ts';
import { LENGTHS, WIDTH } from '../tensor/trial.ts';

/** The trial's block has no output projection, and no gradient passes back through its first three. */
export const TRIAL_WORK = sum(LENGTHS, (tokens) => {
  const projection = tokens * WIDTH ** 2;
  return 3 * projection + stepCost(1) * (8 * projection + 2 * tokens ** 2 * WIDTH);
});
