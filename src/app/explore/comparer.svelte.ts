import type { Comparison } from '../../analysis/compare.ts';
import { analysisOptions } from '../../analysis/options.ts';
import { call } from '../connection.ts';
import { Form } from '../form/form.svelte.ts';
import { Job } from '../job.svelte.ts';
import { options } from '../train/options.svelte.ts';

/** The comparison of base models, which goes on while other screens are open. */
class Comparer {
  readonly job = new Job();
  readonly form = new Form(analysisOptions);
  /** Gains are over the first. */
  ticked = $derived([options.resolved.model]);
  comparison = $state.raw<Comparison>();

  compare(): Promise<boolean> {
    const { ticked, form } = this;
    return this.job.run(async (report) => {
      this.comparison = await call(({ explore }) =>
        explore.compare(ticked, form.parsed, options.device, report),
      );
    });
  }
}

export const comparer = new Comparer();
