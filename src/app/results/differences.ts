import type { SavedRun } from '../../store/records.ts';
import { taskOptions } from '../../tasks/options.ts';
import { fieldsOf } from '../form/fields.ts';

export interface Difference {
  readonly title: string;
  /** One for each run. */
  readonly values: readonly string[];
}

/** The options on which runs of one task differ, in the order of the Train screen. */
export function differingOptions(runs: readonly SavedRun[]): Difference[] {
  return fieldsOf(taskOptions[runs[0].summary.task])
    .map(({ name, title, show }) => ({
      title,
      values: runs.map(({ summary }) => show(summary.options[name]) || 'default'),
    }))
    .filter(({ values }) => new Set(values).size > 1);
}
