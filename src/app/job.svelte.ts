/** Something that a screen asked for: whether it is running, how far it is, and how it failed. */
import { proxy } from 'comlink';
import { isUserError } from '../errors.ts';
import { call, callProject, endProjectWorker, endWorker, session } from './connection.ts';
import { isFailedImport, notFetchedError } from './not-fetched.ts';
import { isMissingBase, type JobProgress, type Report } from './worker/protocol.ts';

const runningJobs = $state({ engine: 0, project: 0 });

/** The worker does one job at a time, so screens offer no other while one runs. */
export function isBusy(worker?: Job['worker']): boolean {
  return (worker ? runningJobs[worker] : runningJobs.engine + runningJobs.project) > 0;
}

export function describeError(error: unknown): string {
  if (isUserError(error) || isMissingBase(error)) return error.message;
  if (isFailedImport(error)) return notFetchedError().message;
  return `Something went wrong: ${error instanceof Error ? error.message : String(error)}`;
}

/** Too short a stretch gives a wild estimate. */
const ESTIMATE_AFTER_SECONDS = 2;

export class Job {
  running = $state(false);
  stopping = $state(false);
  progress = $state.raw<JobProgress>();
  secondsLeft = $state<number>();
  error = $state.raw<unknown>();

  /** Where the current stage began. Stages differ in speed, so each has its own estimate. */
  private mark = { time: 0, fraction: 0 };

  /** @param worker the one that does the work, and so the one to tell of a stop */
  constructor(readonly worker: 'engine' | 'project' = 'engine') {}

  /** Resolves to whether the work was done. A failure lands in `error`; a stop is no failure. */
  async run(work: (report: Report) => Promise<void>): Promise<boolean> {
    this.running = true;
    this.stopping = false;
    this.progress = this.secondsLeft = this.error = undefined;
    runningJobs[this.worker]++;
    try {
      await work(proxy((progress: JobProgress) => this.advance(progress)));
      return true;
    } catch (error) {
      if (!(error instanceof Error && error.name === 'AbortError')) this.error = error;
      return false;
    } finally {
      this.running = false;
      runningJobs[this.worker]--;
    }
  }

  stop(): void {
    this.stopping = true;
    // If the worker has died, the job's own call says so.
    const stop = (service: { stop(): Promise<void> }): Promise<void> => service.stop();
    (this.worker === 'engine' ? call(stop) : callProject(stop)).catch(() => {});
  }

  /** The worker that holds a project in its memory alone must never be ended. */
  get canQuit(): boolean {
    return this.worker === 'engine' || session.project?.stored !== false;
  }

  /** For work that does not heed a stop. */
  quit(): void {
    (this.worker === 'engine' ? endWorker : endProjectWorker)();
  }

  private advance(progress: JobProgress): void {
    const { stage, fraction = 0 } = progress;
    const time = performance.now() / 1000;
    if (stage !== this.progress?.stage || fraction < this.mark.fraction) {
      this.mark = { time, fraction };
    }
    const elapsed = time - this.mark.time;
    const done = fraction - this.mark.fraction;
    const known = elapsed >= ESTIMATE_AFTER_SECONDS && done > 0;
    this.secondsLeft = known ? (elapsed * (1 - fraction)) / done : undefined;
    this.progress = progress;
  }
}
