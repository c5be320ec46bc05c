import { proxy } from 'comlink';
import type { Point } from '../../train/loss-log.ts';
import { applicableOptions } from '../../train/methods.ts';
import { call, callProject } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import { runs } from '../results/runs.svelte.ts';
import { go, route } from '../route.svelte.ts';
import type { JobProgress } from '../worker/protocol.ts';
import { options } from './options.svelte.ts';

/** It outlives the Train screen, so the user may look elsewhere meanwhile. */
class Training extends Job {
  paused = $state(false);
  steps = $state(1);
  losses = $state.raw<readonly Point[]>([]);
  scores = $state.raw<readonly Point[]>([]);

  start(overrides: Record<string, unknown> = {}): Promise<boolean> {
    return this.perform(applicableOptions(options.schema, { ...options.chosen, ...overrides }));
  }

  /** Goes on with the run that was cut short. */
  resume(): Promise<boolean> {
    return this.perform('resume');
  }

  pause(paused: boolean): void {
    this.paused = paused;
    // If the worker has died, the job's own call says so.
    call(({ training }) => training.pause(paused)).catch(() => {});
  }

  private perform(request: Record<string, unknown> | 'resume'): Promise<boolean> {
    this.paused = false;
    this.losses = this.scores = [];
    return this.run(async (report) => {
      const hear = proxy((progress: JobProgress) => {
        this.plot(progress);
        report(progress);
      });
      await runs.add(await call(({ training }) => training.train(request, options.device, hear)));
      if (runs.unsaved.size === 0) await callProject(({ unfinished }) => unfinished.discard());
      if (route.screen === 'Train') go('Results');
    });
  }

  private plot({ loss, score }: JobProgress): void {
    if (loss) [this.losses, this.steps] = [[...this.losses, loss], loss.steps];
    if (score) this.scores = [...this.scores, score];
  }
}

export const training = new Training();
