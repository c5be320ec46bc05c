import type { Interval } from '../../train/metrics.ts';
import type { Measure } from '../tasks/views.ts';

type Figures<Key extends string> = Partial<Record<Key, number>> & {
  readonly intervals: Partial<Record<Key, Interval>>;
};

/** A row of scores. A column that has no such score is left blank. */
export function measure<Key extends string>(
  name: string,
  meaning: string,
  key: Key,
  columns: readonly (Figures<NoInfer<Key>> | undefined)[],
): Measure {
  const values = columns.map((own) => ({ value: own?.[key], interval: own?.intervals[key] }));
  return { name, meaning, values };
}

export function hasValue({ values }: Measure): boolean {
  return values.some(({ value }) => value !== undefined);
}
