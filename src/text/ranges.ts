/** Stretches of a text, in characters, words or tokens. The end is exclusive. */
interface Range {
  readonly start: number;
  readonly end: number;
}

const BUCKET = 128;

export function touch(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end;
}

/** The function gives the items that touch a range, in their order, and looks only at those nearby. */
export function indexRanges<Item>(
  items: readonly Item[],
  rangeOf: (item: Item) => Range,
): (range: Range) => Item[] {
  const buckets = new Map<number, number[]>();
  for (const [at, item] of items.entries()) {
    for (const bucket of bucketsOf(rangeOf(item))) {
      if (!buckets.get(bucket)?.push(at)) buckets.set(bucket, [at]);
    }
  }
  return (range) =>
    [...new Set(bucketsOf(range).flatMap((bucket) => buckets.get(bucket) ?? []))]
      .filter((at) => touch(rangeOf(items[at]), range))
      .sort((a, b) => a - b)
      .map((at) => items[at]);
}

function bucketsOf({ start, end }: Range): number[] {
  const buckets: number[] = [];
  for (let bucket = Math.floor(start / BUCKET); bucket * BUCKET <= end; bucket++) {
    buckets.push(bucket);
  }
  return buckets;
}
