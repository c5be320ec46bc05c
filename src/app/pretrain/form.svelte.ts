import {
  pretrainOptions,
  pretrainReads,
  type PretrainOptions,
} from '../../tasks/pretrain/options.ts';
import { fieldsOf, validValues } from '../train/fields.ts';
import { options } from '../train/options.svelte.ts';

/** The base model is the project's. */
const FIELDS = fieldsOf(pretrainOptions).filter(({ name }) => name !== 'model');

/** A value is remembered while the objective or method that reads it is not chosen. */
class Form {
  values = $state.raw<Record<string, unknown>>({});

  readonly resolved = $derived(pretrainOptions.parse(validValues(FIELDS, this.values)));
  readonly fields = $derived(FIELDS.filter(({ name }) => pretrainReads(this.resolved, name)));
  readonly invalid = $derived(
    this.fields.filter(({ name, problem }) => problem(this.values[name])),
  );
  /** What a run is given. */
  readonly request: PretrainOptions = $derived({
    ...validValues(this.fields, this.values),
    model: options.resolved.model,
  });

  set(name: string, value: unknown): void {
    this.values = { ...this.values, [name]: value };
  }
}

export const form = new Form();
