/** How far a run has got, from its folder alone. */
import type { Part, Receipt, RunFolder } from './folder.ts';

/** The rate is that of the parts which finished last, so that it follows workers coming and going. */
const RECENT = 50;

interface Tally {
  readonly total: number;
  readonly done: number;
}

export interface RunStatus {
  readonly kind: 'predict' | 'sweep';
  readonly state: 'unfinished' | 'failed' | 'finished';
  readonly parts: Tally;
  /** Absent for a sweep. */
  readonly notes?: Tally;
  readonly failures: readonly { readonly part: Part; readonly reason: string }[];
  readonly workers: readonly {
    readonly name: string;
    readonly parts: number;
    readonly last: string;
  }[];
  readonly secondsLeft?: number;
  /** Absent until the run is finished, and once they have been moved or deleted. */
  readonly results?: string;
}

export async function statusOf(folder: RunFolder): Promise<RunStatus> {
  const { kind, sizes } = folder.manifest;
  const { done, failed, open, isFinished } = await folder.state();
  const receipts: (Receipt & { size: number })[] = [];
  for (const number of done)
    receipts.push({ ...(await folder.receiptOf(number)), size: sizes[number - 1] });
  receipts.sort((a, b) => a.finished.localeCompare(b.finished));
  const workers = new Map<string, RunStatus['workers'][number]>();
  for (const { worker: name, finished: last } of receipts) {
    workers.set(name, { name, parts: (workers.get(name)?.parts ?? 0) + 1, last });
  }
  const failures = [];
  for (const part of failed) failures.push({ part, reason: await folder.failureOf(part) });

  const notes = { total: sum(sizes), done: sum(receipts.map(({ size }) => size)) };
  const recent = receipts.slice(-RECENT);
  const ends = recent.map(({ finished }) => Date.parse(finished) / 1000);
  const span = Math.max(...ends) - Math.min(...ends.map((end, i) => end - recent[i].seconds));
  const rate = sum(recent.map(({ size }) => size)) / span;
  return {
    kind,
    state: isFinished ? 'finished' : open.length > 0 ? 'unfinished' : 'failed',
    parts: { total: sizes.length, done: done.length },
    ...(kind === 'predict' && { notes }),
    failures,
    workers: [...workers.values()],
    ...(open.length > 0 &&
      rate > 0 && { secondsLeft: Math.ceil((notes.total - notes.done) / rate) }),
    ...(isFinished && (await folder.hasResults()) && { results: folder.results }),
  };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
