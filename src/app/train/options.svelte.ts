import { taskOptions } from '../../tasks/options.ts';
import { deviceOptions, type DeviceOptions } from '../../tensor/options.ts';
import { readProjectSetting, saveProjectSetting } from '../start/settings.ts';
import { fieldsOf, type Field } from './fields.ts';

/** A project has one test set, so the options that would draw another are left out. */
export const TRAINING_FIELDS = fieldsOf(
  taskOptions.classify.omit({ holdout: true, splitColumn: true }),
);
export const DEVICE_FIELDS = fieldsOf(deviceOptions);

/** What the user has set under "Advanced". */
class Options {
  values = $state.raw<Record<string, unknown>>({});

  readonly training = $derived(this.valid(TRAINING_FIELDS));
  readonly device: DeviceOptions = $derived(this.valid(DEVICE_FIELDS));
  readonly resolved = $derived(taskOptions.classify.parse(this.training));
  readonly invalid = $derived(
    [...TRAINING_FIELDS, ...DEVICE_FIELDS].filter((field) =>
      field.problem(this.values[field.name]),
    ),
  );

  async restore(): Promise<void> {
    this.values = (await readProjectSetting('options')) ?? {};
  }

  set(name: string, value: unknown): void {
    this.replace({ ...this.values, [name]: value });
  }

  replace(values: Record<string, unknown>): void {
    this.values = values;
    void saveProjectSetting('options', values);
  }

  private valid(fields: readonly Field[]): Record<string, unknown> {
    const { values } = this;
    const set = fields.filter(
      ({ name, problem }) => values[name] !== undefined && !problem(values[name]),
    );
    return Object.fromEntries(set.map(({ name }) => [name, values[name]]));
  }
}

export const options = new Options();
