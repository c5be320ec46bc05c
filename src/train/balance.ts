import type { Random } from '../random.ts';
import { strataOf, type Target } from './targets.ts';

/**
 * An endless stream in which every class comes up equally often, and a class's items all come up
 * before any repeats. Drawing this way balances classes with less noise than weighting the loss.
 */
export function* balancedStream<T>(
  items: readonly T[],
  targetOf: (item: T) => Target,
  random: Random,
): Generator<T, never> {
  const classes = byStratum(items, targetOf);
  const streams = [...classes.values()].map((members) => reshuffled(members, random));
  for (const order = reshuffled(streams, random); ;) yield order.next().value.next().value;
}

/** How often each target comes up in such a stream, in proportion. */
export function streamShares(targets: readonly Target[]): number[] {
  const size = stratumSizes(targets);
  return targets.map((target) =>
    strataOf(target).reduce((sum, stratum) => sum + 1 / size(stratum), 0),
  );
}

/** The indices of the targets, grouped so that each is with the rarest of its labels. */
export function byRarestLabel(targets: readonly Target[]): number[][] {
  const size = stratumSizes(targets);
  const rarest = (i: number): number =>
    strataOf(targets[i]).reduce((a, b) => (size(b) < size(a) ? b : a));
  return [...byStratum([...targets.keys()], rarest).values()];
}

function stratumSizes(targets: readonly Target[]): (stratum: number) => number {
  const classes = byStratum(targets, (target) => target);
  return (stratum) => classes.get(stratum)?.length ?? 0;
}

export function byStratum<T>(items: readonly T[], targetOf: (item: T) => Target): Map<number, T[]> {
  const classes = new Map<number, T[]>();
  for (const item of items) {
    for (const stratum of strataOf(targetOf(item))) {
      if (!classes.get(stratum)?.push(item)) classes.set(stratum, [item]);
    }
  }
  return classes;
}

function* reshuffled<T>(items: readonly T[], random: Random): Generator<T, never> {
  for (;;) yield* random.shuffled(items);
}
