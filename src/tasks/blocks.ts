/** Pieces of the text that a task's description writes. */
import type { Score } from './description.ts';

export const INTERVALS_NOTE =
  'Brackets hold 95% intervals. Where two overlap widely, the difference may be chance.';

/** @param digits Of the interval's ends. */
export function figure({ value, low, high }: Score, digits = 2): string {
  return `${value.toFixed(3)} (${low.toFixed(digits)} to ${high.toFixed(digits)})`;
}
