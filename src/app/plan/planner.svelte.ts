import { planConstants, planSizes, runOptions } from '../../plan/options.ts';
import { planRented } from '../../plan/rented.ts';
import { call } from '../connection.ts';
import { Form } from '../form/form.svelte.ts';
import { Job } from '../job.svelte.ts';
import { project } from '../start/project.svelte.ts';
import { options } from '../train/options.svelte.ts';
import type { Measured } from './engine-service.ts';

class Planner {
  readonly job = new Job();
  readonly sizes = new Form(planSizes);
  readonly form = new Form(planConstants);
  measured = $state.raw<Measured>();

  /** Undefined while a field is wrong. */
  readonly constants = $derived.by(() => {
    const { values } = this.form;
    const tokensPerGb = values.tokensPerGb ?? this.measured?.corpus?.tokensPerGb;
    return planConstants.safeParse({ ...values, tokensPerGb }).data;
  });

  /** With no size given, it is for the project's notes once they are measured. */
  readonly rented = $derived.by(() => {
    if (!this.constants || !this.sizes.valid) return undefined;
    const own = { corpusGb: this.measured?.corpus?.gigabytes };
    return planRented(this.sizes.parsed, this.constants) ?? planRented(own, this.constants);
  });

  measure(): Promise<boolean> {
    // Other tasks give the same names other meanings, so only the base model carries over from them.
    const { task, chosen, resolved, device } = options;
    const given = Object.entries(task === 'classify' ? chosen : { model: resolved.model });
    const run = Object.fromEntries(given.filter(([name]) => name in runOptions.shape));
    const hasNotes = project.summary !== undefined;
    return this.job.run(async (report) => {
      this.measured = await call(({ plan }) => plan.measure(run, device, hasNotes, report));
    });
  }
}

export const planner = new Planner();
