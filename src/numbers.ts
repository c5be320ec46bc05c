/** Arithmetic over lists. */

export function sum(values: Iterable<number>): number;
export function sum<T>(items: Iterable<T>, amount: (item: T) => number): number;
export function sum<T>(items: Iterable<T>, amount: (item: T) => number = Number): number {
  let total = 0;
  for (const item of items) total += amount(item);
  return total;
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}
