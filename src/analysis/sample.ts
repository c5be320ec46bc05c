/** A seeded sample of a stream of any length, in memory that does not grow with it. */
import { Random } from '../random.ts';

export interface Sample<T> {
  /** In random order, those that were preferred first. */
  readonly items: T[];
  /** How many there were to draw from. */
  readonly total: number;
}

/** @param prefer The others only fill what room these leave. */
export async function drawSample<T>(
  stream: AsyncIterable<T> | Iterable<T>,
  size: number,
  seed: number,
  prefer: (item: T) => boolean = () => true,
): Promise<Sample<T>> {
  const random = new Random(seed);
  let kept: { item: T; place: number }[] = [];
  const trimmed = (): typeof kept => kept.sort((a, b) => a.place - b.place).slice(0, size);
  let total = 0;
  for await (const item of stream) {
    total++;
    kept.push({ item, place: random.uniform() - Number(prefer(item)) });
    if (kept.length >= 2 * size) kept = trimmed();
  }
  return { items: trimmed().map(({ item }) => item), total };
}
