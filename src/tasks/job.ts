import type { Monitor, Progress } from './types.ts';

/** Milliseconds of work after which messages, such as a request to stop, get a turn. */
const SLICE = 50;

type Readings = Omit<Progress, 'stage' | 'fraction'>;

/** A long piece of work as its caller sees it: progress going out, and a stop coming in. */
export class Job {
  private stage: Progress['stage'] = 'loading';
  private done = 0;
  private total = 1;
  private fraction = 0;
  private lastTurn = performance.now();
  private committed = false;
  private started = performance.now();

  /** @param setbacks A sentence for each fault of the device that has made the job start again. */
  constructor(
    readonly monitor: Monitor = {},
    readonly setbacks: readonly string[] = [],
  ) {}

  /** The time spent working: without pauses, and with that of the run being resumed. */
  get seconds(): number {
    return (this.monitor.resume?.seconds ?? 0) + (performance.now() - this.started) / 1000;
  }

  /** Counts the time from the start of an earlier job with the same monitor. */
  backdate(earlier: Job): void {
    this.started = earlier.started;
  }

  /** Says how much work is left, in characters passed through the encoder or their equivalent. */
  expect(work: number): void {
    // Rescaled so that the fraction carries on from where it is.
    this.total = Math.max(work, 1) / Math.max(1 - this.fraction, Number.EPSILON);
    this.done = this.total * this.fraction;
  }

  enter(stage: Progress['stage']): void {
    this.stage = stage;
    this.report(0);
  }

  report(work: number, readings?: Readings): void {
    this.done += work;
    this.fraction = Math.max(this.fraction, Math.min(1, this.done / this.total));
    this.monitor.onProgress?.({
      stage: this.stage,
      fraction: this.fraction,
      ...readings,
    });
  }

  /** For work that the clock measures: says what share of the whole job is done. */
  reach(fraction: number, readings?: Readings): void {
    this.report(Math.max(0, fraction * this.total - this.done), readings);
  }

  finish(): void {
    this.report(Infinity);
  }

  /** Reports work and lets messages in. Until `commit`, throws if the caller has asked to stop. */
  readonly advance = async (work = 0): Promise<void> => {
    if (work > 0) this.report(work);
    await this.giveTurn();
    const pause = this.monitor.pause?.();
    if (pause) {
      const pausedAt = performance.now();
      await pause;
      this.started += performance.now() - pausedAt;
    }
    if (!this.committed) this.monitor.signal?.throwIfAborted();
  };

  /** From here on there is a result worth keeping, so a stop may shorten the work but not undo it. */
  commit(): void {
    this.committed = true;
  }

  get stopRequested(): boolean {
    return this.monitor.signal?.aborted ?? false;
  }

  private async giveTurn(): Promise<void> {
    if (performance.now() - this.lastTurn < SLICE) return;
    // A message comes round sooner than a timer, which browsers hold back for 4 ms.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(undefined);
    });
    port1.close();
    this.lastTurn = performance.now();
  }
}

export function characters(documents: readonly { text: string }[]): number {
  return documents.reduce((sum, { text }) => sum + text.length, 0);
}
