import { batchTokens } from '../tensor/device.ts';

/** Cuts items, in order, into batches within the device's token budget. A larger item goes alone. */
export function* batches<T>(
  items: Iterable<T>,
  tokensOf: (item: T) => number,
  budget = batchTokens(),
): Generator<T[]> {
  let batch: T[] = [];
  let tokens = 0;
  for (const item of items) {
    const size = tokensOf(item);
    if (batch.length > 0 && tokens + size > budget) {
      yield batch;
      [batch, tokens] = [[], 0];
    }
    batch.push(item);
    tokens += size;
  }
  if (batch.length > 0) yield batch;
}
