/** Serves a corpus in shuffled passes, with only a pool of its text in memory. */
import { NotesError } from '../../errors.ts';
import { mix, Random } from '../../random.ts';
import { streamOf, type Entry } from './survey.ts';
import type { Notes } from './types.ts';

/** Characters. Filling the pool reads the stream once, and training on it takes a CPU hours. */
const POOL = 2 ** 26;

export interface Visit extends Entry {
  readonly text: string;
  /** How many times the note has come up before. */
  readonly pass: number;
}

export class Corpus {
  private pool = new Map<number, string>();
  private order: { pass: number; entries: readonly Entry[] } | undefined;

  /** @param pause Is awaited after each note that is read. */
  constructor(
    private readonly notes: Notes,
    private readonly entries: readonly Entry[],
    private readonly seed: number,
    private readonly pause: () => Promise<void>,
    private readonly poolSize = POOL,
  ) {}

  /** A stretch of the endless order, which depends on nothing but the entries and the seed. */
  async visits(first: number, count: number): Promise<Visit[]> {
    const visits: Visit[] = [];
    const { length } = this.entries;
    for (let index = first; index < first + count; index++) {
      const [pass, place] = [Math.floor(index / length), index % length];
      const order = this.orderOf(pass);
      const entry = order[place];
      if (!this.pool.has(entry.position)) await this.fill(order, place);
      visits.push({ ...entry, pass, text: this.pool.get(entry.position) as string });
    }
    return visits;
  }

  private orderOf(pass: number): readonly Entry[] {
    if (this.order?.pass !== pass) {
      this.order = { pass, entries: new Random(mix(this.seed) + pass).shuffled(this.entries) };
    }
    return this.order.entries;
  }

  /** With the notes from `place` on, and round to the start, so that a small corpus is read once. */
  private async fill(order: readonly Entry[], place: number): Promise<void> {
    const wanted = new Map<number, number>();
    for (let size = 0; size < this.poolSize && wanted.size < order.length;) {
      const { position, length } = order[(place + wanted.size) % order.length];
      wanted.set(position, length);
      size += length;
    }
    this.pool = new Map();
    let position = 0;
    for await (const { text } of streamOf(this.notes)) {
      // A reader's string may be a slice that keeps its whole chunk of the file alive.
      if (wanted.get(position) === text.length) this.pool.set(position, structuredClone(text));
      if (this.pool.size === wanted.size) return;
      position++;
      await this.pause();
    }
    throw new NotesError(
      (inFile) => `The notes${inFile} changed during the run; put them back, and resume it.`,
    );
  }
}
