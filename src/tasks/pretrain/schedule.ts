/**
 * The learning rate over a run whose length may be set by the clock. Until its last fifth, the rate
 * does not depend on the length. So the clock decides only when that fifth begins, and a timed run
 * of n steps ends on the very weights of a run that was given n steps.
 */

const WARM_UP_STEPS = 10;
/** After this many steps the rate falls as one over the square root of the step. */
const LEVEL_STEPS = 200;
/** Steps taken for each one of the cool-down. */
const RUN_TO_COOL_DOWN = 4;
/** The cool-down is begun early enough to end in time, even if its steps are this much slower. */
const CAUTION = 1.2;

/** `step` counts from 1. */
export function rateAt(step: number, steps: number): number {
  const coolFrom = Math.floor((steps * RUN_TO_COOL_DOWN) / (RUN_TO_COOL_DOWN + 1));
  const level = Math.min(step / WARM_UP_STEPS, 1, Math.sqrt(LEVEL_STEPS / step));
  return level * Math.min(1, (steps - step + 1) / (steps - coolFrom + 1));
}

/**
 * How many steps a run is now to take in all. Once that has been cut, it never changes again.
 * @param spent Seconds that the `taken` steps have needed
 * @param left Seconds that remain for steps
 */
export function replan(steps: number, taken: number, spent: number, left: number): number {
  const endAfter = (step: number): number => step + Math.ceil(step / RUN_TO_COOL_DOWN);
  const isTimeToWait = (CAUTION * (endAfter(taken + 1) - taken) * spent) / taken <= left;
  return isTimeToWait ? steps : Math.min(steps, endAfter(taken));
}
