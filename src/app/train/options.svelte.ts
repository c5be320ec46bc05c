import type { z } from 'zod';
import { taskOptions, type TaskName } from '../../tasks/options.ts';
import { deviceOptions, type DeviceOptions } from '../../tensor/options.ts';
import { applicableOptions, methodsOf, optionApplies } from '../../train/methods.ts';
import type { TrainingOptions } from '../../train/options.ts';
import { fieldsOf, validValues } from '../form/fields.ts';
import { readProjectSetting, saveProjectSetting } from '../start/settings.ts';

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
  readonly chosen = $derived(validValues(this.fields, this.values));
  readonly resolved = $derived(this.schema.parse(this.chosen) as TrainingOptions);
  readonly method = $derived(methodsOf(this.schema)[this.resolved.method]);
  /** What a run is given. */
  readonly training = $derived(applicableOptions(this.schema, this.chosen));
  readonly device: DeviceOptions = $derived(validValues(DEVICE_FIELDS, this.values));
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
}

export const options = new Options();
