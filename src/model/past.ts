import { KeyValueCache } from '../tensor/ops/key-value-cache.ts';

/**
 * What a decoder has read so far, so that each `encode` needs only the ids that follow. An adapter's
 * prompt and prefix go in at the first. For inference only.
 */
export class Past {
  private readonly caches: KeyValueCache[] = [];

  /** The positions that each sequence has used. Empty before the first `encode`. */
  get lengths(): readonly number[] {
    return this.caches[0]?.lengths ?? [];
  }

  /** Keeps only these sequences, in this order. */
  select(indices: readonly number[]): void {
    for (const cache of this.caches) cache.select(indices);
  }

  of(layer: number): KeyValueCache {
    return (this.caches[layer] ??= new KeyValueCache());
  }

  dispose(): void {
    for (const cache of this.caches.splice(0)) cache.dispose();
  }
}
