/** Converts offsets between code points, which spans count, and UTF-16 units, which strings do. */
export interface Offsets {
  toPoint(unit: number): number;
  toUnit(point: number): number;
}

const PAIR = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;

export function offsetsOf(text: string): Offsets {
  const pairs = Array.from(text.matchAll(PAIR), ({ index }) => index);
  return {
    toPoint: (unit) => unit - countWhile(pairs.length, (i) => pairs[i] < unit),
    toUnit: (point) => point + countWhile(pairs.length, (i) => pairs[i] - i < point),
  };
}

/** How many of the first `length` indices pass a test that, once failed, stays failed. */
export function countWhile(length: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
