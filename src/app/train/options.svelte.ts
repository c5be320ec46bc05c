import type { z } from 'zod';
import { taskOptions, type TaskName } from '../../tasks/options.ts';
import { deviceOptions, type DeviceOptions } from '../../tensor/options.ts';
import { applicableOptions, methodsOf, optionApplies } from '../../train/methods.ts';
import type { TrainingOptions } from '../../train/options.ts';
import { readProjectSetting, saveProjectSetting } from '../start/settings.ts';
import { fieldsOf, type Field } from './fields.ts';

/** The project settles these: it has one test set, and one list of masked phrases. */
const LEFT_OUT = ['holdout', 'splitColumn', 'mask'];
const DEVICE_FIELDS = fieldsOf(deviceOptions);

/** What the user has set under "Advanced". A value is remembered while its method is not chosen. */
class Options {
  /** That of the open project. */
  task = $state<TaskName>('classify');
  values = $state.raw<Record<string, unknown>>({});

  readonly schema: z.ZodObject = $derived(taskOptions[this.task]);
  /** Those of the task, whatever the method. */
  readonly fields = $derived(fieldsOf(this.schema).filter(({ name }) => !LEFT_OUT.includes(name)));
  readonly chosen = $derived(this.valid(this.fields));
  readonly resolved = $derived(this.schema.parse(this.chosen) as TrainingOptions);
  readonly method = $derived(methodsOf(this.schema)[this.resolved.method]);
  /** What a run is given. */
  readonly training = $derived(applicableOptions(this.schema, this.chosen));
  readonly device: DeviceOptions = $derived(this.valid(DEVICE_FIELDS));
  /** The fields that bear on a run with the chosen method. */
  readonly shown = $derived([
    ...this.fields.filter(({ name }) => optionApplies(this.schema, this.resolved.method, name)),
    ...DEVICE_FIELDS,
  ]);
  readonly invalid = $derived(this.shown.filter(({ name, problem }) => problem(this.values[name])));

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
