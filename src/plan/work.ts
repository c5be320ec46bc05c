/**
 * Counts work in multiply-adds, from a model's shape alone. A device's speed is the trial's work over
 * its time, so one short trial predicts any model, notes and options.
 */
import { stepCost } from '../tasks/adapters.ts';
import { LENGTHS, WIDTH } from '../tensor/trial.ts';
import type { Shape } from './shape.ts';

export function sum<T>(items: readonly T[], amount: (item: T) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}

/** One forward pass: the products, and attention over the sequence and any prefix before it. */
export function sequenceWork(
  { weights, width, layers }: Shape,
  tokens: number,
  prefix = 0,
): number {
  return tokens * (weights + 2 * layers * width * (tokens + prefix));
}

/** The trial's block has no output projection, and no gradient passes back through its first three. */
export const TRIAL_WORK = sum(LENGTHS, (tokens) => {
  const projection = tokens * WIDTH ** 2;
  return 3 * projection + stepCost(1) * (8 * projection + 2 * tokens ** 2 * WIDTH);
});
