/**
 * Takes a run's parts from the queue until none is left. Whenever the queue is empty it is filled
 * again from the folder, so Redis can lose everything and cost no more than some repeated work.
 */
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Job, Worker } from 'bullmq';
import { JOIN, type Part, type RunFolder, type RunState } from './folder.ts';
import { PartError, type Performer } from './performer.ts';
import { enqueue, openQueue, promptly, queueName, type Link, type PartQueue } from './queue.ts';

type PartJob = Job<{ part: Part }>;

/** Between an idle worker's looks at the queue or, while Redis is away, at the folder. */
const LOOK_MS = { linked: 100, away: 1000 };
/** A part that has killed more workers than this, as by filling their memory, is given up. */
const MOST_STALLS = 5;

export interface Shift {
  readonly link: Link;
  readonly folder: RunFolder;
  readonly performer: Performer;
  readonly leaseSeconds: number;
  /** Aborting hands the part under way back to the queue. */
  readonly signal: AbortSignal;
  readonly say: (message: string) => void;
}

export class RunWorker {
  private readonly fault = new AbortController();
  private readonly leaving = new AbortController();
  private readonly queue: PartQueue;
  private readonly worker: Worker;
  private underWay: Promise<unknown> | undefined;

  constructor(private readonly shift: Shift) {
    const { link, folder, leaseSeconds } = shift;
    this.queue = openQueue(link, folder);
    this.worker = new link.bullmq.Worker(
      queueName(folder),
      (job: PartJob, token) => this.take(job, token),
      {
        connection: link.redis,
        autorun: false,
        lockDuration: Math.round(1000 * leaseSeconds),
        lockRenewTime: Math.round(250 * leaseSeconds),
        stalledInterval: Math.round(500 * leaseSeconds),
        maxStalledCount: MOST_STALLS,
        runRetryDelay: LOOK_MS.away,
      },
    );
  }

  /** Ends when nothing is left to do, or on the signal. */
  async run(): Promise<RunState> {
    const { folder, signal } = this.shift;
    this.listen();
    if (signal.aborted) this.leaving.abort();
    signal.addEventListener('abort', () => this.leaving.abort());
    const left = this.leaving.signal.aborted ? undefined : once(this.leaving.signal, 'abort');
    this.worker.run().catch(this.stopFor);
    this.watch().catch(this.stopFor);
    await left;
    await this.underWay;
    const state = await folder.state().finally(() => tidying(this.worker.close(true)));
    if (state.isFinished) {
      await folder.tidy();
      await tidying(this.queue.obliterate({ force: true }));
    }
    this.fault.signal.throwIfAborted();
    return state;
  }

  private readonly stopFor = (error: unknown): void => {
    if (this.leaving.signal.aborted) return;
    this.fault.abort(error);
    this.leaving.abort();
  };

  private listen(): void {
    const { link, folder, say } = this.shift;
    let isAway = false;
    link.redis.on('reconnecting', () => {
      if (!isAway) say(`Lost Redis at ${link.address}; waiting for it to come back.`);
      isAway = true;
    });
    link.redis.on('ready', () => {
      if (isAway) say('Redis is back.');
      isAway = false;
    });
    this.worker
      // These tell of lost connections and locks, which the folder makes good.
      .on('error', () => undefined)
      .on('failed', (job: PartJob | undefined) => {
        if (!job?.deferredFailure) return;
        const reason =
          'Several workers died or fell silent on it; give them more memory, or a longer --lease.';
        folder.fail(job.data.part, reason).catch(this.stopFor);
      });
  }

  private async watch(): Promise<void> {
    const { folder, link } = this.shift;
    const { signal } = this.leaving;
    while (!signal.aborted) {
      await this.underWay;
      // A run can end while Redis is away. While the queue has jobs, the folder is left in peace.
      const isLinked = link.redis.status === 'ready';
      const jobs = isLinked && (await promptly(this.queue.getJobCountByTypes('waiting', 'active')));
      if (!jobs) {
        const { open } = await folder.state();
        if (open.length === 0) return this.leaving.abort();
        if (isLinked) await promptly(enqueue(this.queue, open));
      }
      await setTimeout(isLinked ? LOOK_MS.linked : LOOK_MS.away, undefined, { signal });
    }
  }

  private async take(job: PartJob, token: string | undefined): Promise<void> {
    const attempt = this.attempt(job, token);
    this.underWay = attempt;
    if (!(await attempt)) throw new this.shift.link.bullmq.WaitingError();
  }

  /** False if the part was handed back. No error reaches BullMQ, which would store it. */
  private async attempt(job: PartJob, token: string | undefined): Promise<boolean> {
    try {
      this.leaving.signal.throwIfAborted();
      await this.perform(job.data.part);
      return true;
    } catch (error) {
      this.stopFor(error);
      // Paused first, so that this worker does not take it straight back.
      await this.worker.pause(true);
      await tidying(job.moveToWait(token));
      return false;
    }
  }

  private async perform(part: Part): Promise<void> {
    const { folder, performer, say } = this.shift;
    if ((await folder.isDone(part)) || (await folder.failureOf(part))) return;
    const monitor = { signal: this.leaving.signal };
    const started = performance.now();
    try {
      const files =
        part === JOIN ? await performer.join(monitor) : await performer.perform(part, monitor);
      const seconds = Math.round(performance.now() - started) / 1000;
      const isFirst = await folder.complete(part, files ?? [], seconds);
      say(
        `Finished ${folder.title(part)} in ${seconds.toFixed(1)} s${isFirst ? '' : ', but another worker was first'}.`,
      );
    } catch (error) {
      // Another worker finished the run, and tidied this one's half-written copy away.
      if (await folder.isDone(JOIN)) return;
      if (!(error instanceof PartError) || monitor.signal.aborted) throw error;
      await folder.fail(part, error.message);
      say(`Gave up on ${folder.title(part)}. ${error.message}`);
    }
  }
}

/** For a last word with Redis. If it is lost, a lease runs out or a few keys stay. */
async function tidying(request: Promise<unknown>): Promise<void> {
  await promptly(request.catch(() => undefined));
}
