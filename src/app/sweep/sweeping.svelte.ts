import { proxy } from 'comlink';
import type { SweepRecord } from '../../store/records.ts';
import type { Budget } from '../../sweep/axes.ts';
import { call, callProject } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import { runs } from '../results/runs.svelte.ts';
import { go, route } from '../route.svelte.ts';
import { options } from '../train/options.svelte.ts';
import type { Report } from '../worker/protocol.ts';
import { sweepJob } from './job.ts';
import type { Grid } from './sweep-service.ts';

/** It outlives the screen, so the user may look elsewhere meanwhile. */
class Sweeping {
  record = $state.raw<SweepRecord>();
  /** The user is setting up a sweep to replace that one. */
  planning = $state(false);
  /** Making a run of a trial, or deleting the sweep. */
  readonly errand = new Job();

  async restore(): Promise<void> {
    if (!sweepJob.running) this.record = await callProject(({ sweep }) => sweep.find());
  }

  start(grid: Grid, budget: Budget): Promise<boolean> {
    return sweepJob.run(async (report) => {
      this.record = await call(({ sweep }) => sweep.begin(grid, budget));
      this.planning = false;
      if (!sweepJob.stopping) await this.perform(budget, report);
    });
  }

  resume(budget: Budget): Promise<boolean> {
    return sweepJob.run((report) => this.perform(budget, report));
  }

  keep(trial: number, name: string): Promise<boolean> {
    return this.errand.run(async (report) => {
      const run = await call(({ sweep }) => sweep.keep(trial, options.device, report));
      await runs.add({ ...run, name });
      if (route.screen === 'Train') go('Results');
    });
  }

  remove(): Promise<boolean> {
    return this.errand.run(async () => {
      await callProject(({ sweep }) => sweep.remove());
      this.record = sweepJob.error = undefined;
    });
  }

  private perform(budget: Budget, report: Report): Promise<void> {
    const hear = proxy((record: SweepRecord) => void (this.record = record));
    return call(({ sweep }) => sweep.run(budget, options.device, report, hear));
  }
}

export const sweeping = new Sweeping();
