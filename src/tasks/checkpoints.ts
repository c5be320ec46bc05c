/** The checkpoints on the device. Models on one base share it, and the last one used stays loaded. */
import { loadCheckpoint, type Checkpoint } from '../model/checkpoint.ts';
import type { CheckpointSource } from '../model/source.ts';
import type { Precision } from '../tensor/options.ts';

export interface Lease {
  readonly checkpoint: Checkpoint;
  release(): void;
}

interface Entry {
  readonly loading: Promise<Checkpoint>;
  loaded?: Checkpoint;
  users: number;
}

export class Checkpoints {
  private readonly entries = new Map<string, Entry>();

  async lease(source: CheckpointSource, precision: Precision): Promise<Lease> {
    const key = [source.name, await source.hash(), precision].join('\n');
    let entry = this.entries.get(key);
    if (!entry) {
      this.dispose((other) => other.users === 0);
      entry = { loading: loadCheckpoint(source, precision), users: 0 };
      this.entries.set(key, entry);
    }
    const held = entry;
    held.users++;
    try {
      held.loaded = await held.loading;
    } catch (error) {
      this.entries.delete(key);
      throw error;
    }
    return { checkpoint: held.loaded, release: () => void held.users-- };
  }

  dispose(which: (entry: Entry) => boolean = () => true): void {
    for (const [key, entry] of this.entries) {
      if (!which(entry)) continue;
      entry.loaded?.weights.dispose();
      this.entries.delete(key);
    }
  }
}

/** Ends the lease when `work` has ended. */
export async function using<T>(
  leasing: Promise<Lease>,
  work: (checkpoint: Checkpoint) => Promise<T>,
): Promise<T> {
  const { checkpoint, release } = await leasing;
  try {
    return await work(checkpoint);
  } finally {
    release();
  }
}

/** A lease for each, or none if one of them fails. */
export async function leaseAll<Base>(
  bases: readonly Base[],
  lease: (base: Base) => Promise<Lease>,
): Promise<Lease[]> {
  const leases: Lease[] = [];
  try {
    for (const base of bases) leases.push(await lease(base));
    return leases;
  } catch (error) {
    for (const each of leases) each.release();
    throw error;
  }
}
