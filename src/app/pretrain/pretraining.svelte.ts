import { proxy } from 'comlink';
import { askToPersist } from '../../store/persistence.ts';
import type { PretrainOptions } from '../../tasks/pretrain/options.ts';
import type { Point } from '../../train/loss-log.ts';
import { call, callProject } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import { models } from '../models/models.svelte.ts';
import { options } from '../train/options.svelte.ts';
import { saveFile } from '../ui/save-file.ts';
import type { JobProgress } from '../worker/protocol.ts';
import { pretrainJob, unsavedBases } from './job.ts';
import type { Adapted, Overview } from './records.ts';

/** It outlives the screen, so the user may look elsewhere meanwhile. */
class Pretraining {
  overview = $state.raw<Overview>();
  losses = $state.raw<readonly Point[]>([]);
  steps = $state(1);
  /** The name of the model that this tab made last. */
  latest = $state<string>();
  /** Downloading a model, or discarding a run. */
  readonly errand = new Job();

  async refresh(): Promise<void> {
    [this.overview] = await Promise.all([
      callProject(({ pretraining }) => pretraining.overview()),
      models.refresh(),
    ]);
  }

  start(request: PretrainOptions | 'resume'): Promise<boolean> {
    this.losses = [];
    this.latest = this.errand.error = undefined;
    return pretrainJob.run(async (report) => {
      const hear = proxy((progress: JobProgress) => {
        const { loss } = progress;
        if (loss) [this.losses, this.steps] = [[...this.losses, loss], loss.steps];
        report(progress);
      });
      try {
        const made = await call(({ pretraining }) =>
          pretraining.run(request, options.device, hear),
        );
        if (made.unsaved) {
          unsavedBases.set(made.name, await call(({ pretraining }) => pretraining.zip(made, hear)));
        }
        this.latest = made.name;
        askToPersist();
      } finally {
        await this.refresh();
      }
    });
  }

  discard(): Promise<boolean> {
    return this.errand.run(async () => {
      await callProject(({ pretraining }) => pretraining.discard());
      await this.refresh();
    });
  }

  download(adapted: Adapted): Promise<boolean> {
    return this.errand.run(async (report) => {
      const zip = await call(({ pretraining }) => pretraining.zip(adapted, report));
      saveFile(zip, `${adapted.name}.zip`);
    });
  }
}

export const pretraining = new Pretraining();
