/** Works through a sweep's trials under a budget, and then scores its winner on the test notes. */
import { isUserError, UserError } from '../errors.ts';
import { descriptionOf } from '../tasks/descriptions.ts';
import { parseOptions } from '../tasks/options.ts';
import { withTestScores } from '../tasks/rescore.ts';
import type { Monitor, Progress, Run } from '../tasks/types.ts';
import { budgetOptions, type Budget } from './axes.ts';
import { HeldBases } from './bases.ts';
import { OtherSweepError, sweepToContinue, type SweepPlan } from './plan.ts';
import { nextTrial, shareDone } from './queue.ts';
import type { Sweep, Trial } from './record.ts';
import { standingsOf } from './standings.ts';
import type { SweepStore } from './store.ts';
import { performTrial, scoreModel, type Trainer } from './trial.ts';

/** Later seeds can reorder the leaders. The model of any other setting is trained again if wanted. */
const LEADERS_KEPT = 3;

export interface SweepMonitor {
  /** `trial` is the one under way. Without it, the winner is being scored. */
  readonly onProgress?: (progress: Progress, trial?: Trial) => void;
  /** Hears of each trial once it is stored, with the error if it failed. */
  readonly onTrial?: (trial: Trial, sweep: Sweep, error?: unknown) => void;
  /** Aborting drops the trial under way, and goes on to score the best so far. */
  readonly signal?: AbortSignal;
}

/** Goes on with the store's sweep if it has one. */
export async function runSweep(
  engine: Trainer,
  plan: SweepPlan,
  store: SweepStore,
  budget: Budget = {},
  monitor: SweepMonitor = {},
): Promise<Sweep> {
  const limits = parseOptions(budgetOptions, budget);
  const work = async (): Promise<Sweep> => {
    const sitting = new Sitting(engine, plan, store, await store.read());
    return sitting.run(limits, monitor).finally(() => sitting.bases.release());
  };
  return store.hold ? store.hold(work) : work();
}

/** Any trial of the store's sweep as an ordinary run, scored on the test notes. */
export async function runOfTrial(
  engine: Trainer,
  plan: SweepPlan,
  store: SweepStore,
  id: number,
  monitor: Monitor = {},
): Promise<Run> {
  const sitting = new Sitting(engine, plan, store, await store.read());
  return sitting.tested(id, monitor).finally(() => sitting.bases.release());
}

/** One stretch of work on a sweep. */
class Sitting {
  sweep: Sweep;
  readonly bases: HeldBases;

  constructor(
    private readonly engine: Trainer,
    private readonly plan: SweepPlan,
    private readonly store: SweepStore,
    stored: Sweep | undefined,
  ) {
    this.sweep = sweepToContinue(plan, stored);
    this.bases = new HeldBases(engine, this.sweep.bases);
  }

  async run(budget: Budget, monitor: SweepMonitor): Promise<Sweep> {
    await this.requireOnlyBase();
    await this.store.write(this.sweep);
    const passed = new Set<number>();
    for (let trial; !monitor.signal?.aborted && (trial = nextTrial(this.sweep, budget, passed));) {
      passed.add(trial.id);
      await this.attempt(trial, budget, monitor);
    }
    return this.conclude(monitor);
  }

  /** With its one base model out of reach, a sweep would name the baseline as its winner. */
  async requireOnlyBase(): Promise<void> {
    const { trials } = this.sweep;
    const names = new Set(trials.flatMap(({ setting }) => setting.model ?? []));
    if (names.size === 1 && trials.some(({ result }) => !result)) {
      await this.bases.depthOf([...names][0]);
    }
  }

  /** Stores the trial's result or its failure. One that is stopped stays untried. */
  async attempt(
    { id, setting, seed }: Trial,
    budget: Budget,
    monitor: SweepMonitor,
  ): Promise<void> {
    const { signal } = monitor;
    const trial: Trial = { id, setting, seed };
    const started = performance.now();
    const seconds = (): number => this.sweep.seconds + (performance.now() - started) / 1000;
    const onProgress = ({ stage, fraction }: Progress): void => {
      const done = shareDone({ ...this.sweep, seconds: seconds() }, budget, fraction);
      monitor.onProgress?.({ stage, fraction: done }, trial);
    };
    let run: Run | undefined, error: unknown;
    try {
      onProgress({ stage: 'loading', fraction: 0 });
      ({ run, result: trial.result } = await this.train(trial, { signal, onProgress }));
    } catch (caught) {
      if (caught instanceof OtherSweepError) throw caught;
      if (signal?.aborted) return;
      [error, trial.failure] = [caught, describeFailure(caught)];
    }
    await this.record(trial, run, seconds());
    monitor.onTrial?.(trial, this.sweep, error);
  }

  /** Settles the winner, and only then lets a model meet the test notes. */
  async conclude({ signal, onProgress }: SweepMonitor): Promise<Sweep> {
    const [trial] = leadersOf(this.sweep);
    if (trial === undefined) {
      signal?.throwIfAborted();
      throw new UserError(`No trial succeeded. ${this.sweep.trials[0].failure}`);
    }
    const best = await this.tested(trial, { onProgress });
    const { scores } = best.summary.report;
    const test = scores && descriptionOf(this.plan.task).headline.of(scores);
    const sweep = { ...this.sweep, winner: { trial, test } };
    await this.store.keepBest?.(best);
    await this.store.write(sweep);
    return sweep;
  }

  async tested(id: number, monitor: Monitor): Promise<Run> {
    const trial = this.sweep.trials.find((each) => each.id === id);
    if (!trial) throw new UserError(`The sweep has no trial ${id}.`);
    const trained = (await this.store.findModel(id)) ?? (await this.train(trial, monitor)).run;
    const { test } = this.plan.split;
    if (test.length === 0) return withTestScores(trained);
    return withTestScores(trained, await scoreModel(this.engine, trained.files, test, monitor));
  }

  private async train(trial: Trial, monitor: Monitor): ReturnType<typeof performTrial> {
    const { model } = trial.setting;
    const depth = model === undefined ? undefined : await this.bases.depthOf(model);
    return performTrial(this.engine, { plan: this.plan, trial, depth }, monitor);
  }

  /** In this order, a kill at any point leaves the models that the stored sweep wants. */
  private async record(trial: Trial, run: Run | undefined, seconds: number): Promise<void> {
    const { store, sweep: before } = this;
    const trials = before.trials.with(trial.id - 1, trial);
    this.sweep = { ...before, trials, seconds, bases: this.bases.known, winner: undefined };
    const leaders = leadersOf(this.sweep);
    if (run && leaders.includes(trial.id)) await store.keepModel(trial.id, run);
    await store.write(this.sweep);
    for (const id of leadersOf(before)) if (!leaders.includes(id)) await store.dropModel(id);
  }
}

function leadersOf(sweep: Sweep): number[] {
  return standingsOf(sweep)
    .slice(0, LEADERS_KEPT)
    .map(({ trial }) => trial);
}

/** Only a `UserError` promises that its message quotes no note. */
export function describeFailure(error: unknown): string {
  if (isUserError(error)) return error.message;
  return `Something went wrong (${error instanceof Error ? error.name : 'an unknown error'}).`;
}
