import {
  pretrainOptions,
  pretrainReads,
  type PretrainOptions,
} from '../../tasks/pretrain/options.ts';
import { validValues } from '../form/fields.ts';
import { Form } from '../form/form.svelte.ts';
import { options } from '../train/options.svelte.ts';

/** A value is remembered while the objective or method that reads it is not chosen. */
class PretrainForm extends Form<typeof pretrainOptions> {
  readonly resolved = $derived(pretrainOptions.parse(validValues(this.fields, this.values)));
  /** The fields that bear on the run. The base model is the project's. */
  readonly shown = $derived(
    this.fields.filter(({ name }) => name !== 'model' && pretrainReads(this.resolved, name)),
  );
  readonly invalid = $derived(this.shown.filter(({ name, problem }) => problem(this.values[name])));
  /** What a run is given. */
  readonly request: PretrainOptions = $derived({
    ...validValues(this.shown, this.values),
    model: options.resolved.model,
  });
}

export const form = new PretrainForm(pretrainOptions);
