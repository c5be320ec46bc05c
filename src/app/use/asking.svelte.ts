import type { SavedRun } from '../../store/records.ts';
import type { Prediction } from '../../tasks/types.ts';
import { call } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import { options } from '../train/options.svelte.ts';

/** The note being tried. It outlives the screen, but is never stored. */
class Asking {
  readonly job = new Job();
  text = $state('');
  private last = $state.raw<{ run: string; text: string; prediction: Prediction }>();

  /** An answer is shown only beside the very note and model that it came from. */
  answerFrom(run: SavedRun): Prediction | undefined {
    const { last } = this;
    return last?.run === run.id && last.text === this.text ? last.prediction : undefined;
  }

  async ask({ id, archive }: SavedRun): Promise<void> {
    const { text } = this;
    this.last = undefined;
    await this.job.run(async (report) => {
      const prediction = await call((service) =>
        service.use.predict({ id, archive }, text, options.device, report),
      );
      this.last = { run: id, text, prediction };
    });
  }
}

export const asking = new Asking();
