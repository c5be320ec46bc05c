import type { Random } from '../random.ts';

/**
 * An endless stream in which every class comes up equally often, and a class's items all come up
 * before any repeats. Drawing this way balances classes with less noise than weighting the loss.
 */
export function* balancedStream<T>(
  items: readonly T[],
  classOf: (item: T) => number,
  random: Random,
): Generator<T, never> {
  const classes = new Map<number, T[]>();
  for (const item of items) {
    const members = classes.get(classOf(item)) ?? [];
    members.push(item);
    classes.set(classOf(item), members);
  }
  const streams = [...classes.values()].map((members) => reshuffled(members, random));
  for (const order = reshuffled(streams, random); ;) yield order.next().value.next().value;
}

function* reshuffled<T>(items: readonly T[], random: Random): Generator<T, never> {
  for (;;) yield* random.shuffled(items);
}
