import type { SavedRun } from '../../store/records.ts';
import type { TaskName } from '../../tasks/options.ts';
import { triageResults } from '../triage/results/results.ts';
import { classifyResults } from './classify/results.ts';
import type { TaskResults } from './views.ts';

const RESULTS: Record<TaskName, TaskResults> = { classify: classifyResults, triage: triageResults };

export function resultsOf({ summary }: SavedRun): TaskResults {
  return RESULTS[summary.task as TaskName];
}
