/** Which trial comes next, and how many are to come. */
import type { Budget } from './axes.ts';
import { wasTried, type Sweep, type Trial } from './record.ts';

/**
 * Undefined if the grid or the budget is spent. Trials that failed are tried again after the rest.
 * @param passed The ids of trials that are not to be offered again.
 */
export function nextTrial(
  { trials, seconds }: Sweep,
  { minutes = Infinity, trials: most = Infinity }: Budget,
  passed: ReadonlySet<number> = new Set(),
): Trial | undefined {
  if (seconds >= 60 * minutes) return undefined;
  const open = trials.filter(({ id, result }) => !result && !passed.has(id));
  const mayAdd = trials.filter(wasTried).length < most;
  return (mayAdd ? open.find((trial) => !wasTried(trial)) : undefined) ?? open.find(wasTried);
}

/**
 * From 0 to 1, by whichever of the grid and the budget will end first.
 * @param underWay How much of the present trial is done.
 */
export function shareDone(
  { trials, seconds }: Sweep,
  { minutes = Infinity, trials: most = Infinity }: Budget,
  underWay: number,
): number {
  const ofTrials = (trials.filter(wasTried).length + underWay) / Math.min(most, trials.length);
  return Math.min(1, Math.max(ofTrials, seconds / (60 * minutes)));
}
