import type { JobMonitor, JobProgress } from './protocol.ts';

const PROGRESS_MILLISECONDS = 100;

/** Work that runs from memory never returns to the event loop, so a stop would go unheard. */
export async function heedStop(signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  signal.throwIfAborted();
}

const MILLISECONDS_BETWEEN_PAUSES = 50;

/** Reports progress, and now and then lets the worker answer other calls and hear a stop. */
export function pacer({
  onProgress,
  signal,
}: JobMonitor): (progress: JobProgress) => Promise<void> {
  let paused = performance.now();
  return async (progress) => {
    onProgress(progress);
    if (performance.now() - paused < MILLISECONDS_BETWEEN_PAUSES) return;
    await heedStop(signal);
    paused = performance.now();
  };
}

/** Runs jobs one at a time, in order, because the engine's calls must not interleave. */
export class Jobs {
  private last: Promise<unknown> = Promise.resolve();
  private stopper = new AbortController();

  /** @param report hears of every new stage, loss and score, and of other progress ten times a second */
  run<T>(
    job: (monitor: JobMonitor) => Promise<T>,
    report?: (progress: JobProgress) => void,
  ): Promise<T> {
    const { signal } = this.stopper;
    let reported = { stage: '', time: 0 };
    const onProgress = (progress: JobProgress): void => {
      const time = performance.now();
      const due = time - reported.time >= PROGRESS_MILLISECONDS;
      if (!due && !progress.loss && !progress.score && progress.stage === reported.stage) return;
      reported = { stage: progress.stage, time };
      report?.(progress);
    };
    const result = this.last.then(() => {
      signal.throwIfAborted();
      return job({ onProgress, signal });
    });
    this.last = result.catch(() => {});
    return result;
  }

  /** Stops the running job and those that wait for it, but none that come later. */
  stop(): void {
    this.stopper.abort();
    this.stopper = new AbortController();
  }
}
