/** The views of the tasks that give a note a class. */
import type { ClassTask } from '../../tasks/classify/types.ts';
import { percent } from '../format.ts';
import ConfidenceView from '../results/classify/confidence-view.svelte';
import CurveView from '../results/classify/curve-view.svelte';
import ErrorsView from '../results/classify/errors-view.svelte';
import GroupsView from '../results/classify/groups-view.svelte';
import PairedRuns from '../results/classify/paired-runs.svelte';
import RunScores from '../results/classify/run-scores.svelte';
import { measures } from '../results/classify/scores.ts';
import SuspectsView from '../results/classify/suspects-view.svelte';
import ClassLesson from '../train/classify/class-lesson.svelte';
import TooFewLabels from '../train/classify/too-few-labels.svelte';
import ShortcutsView from '../triage/results/shortcuts-view.svelte';
import TriageScores from '../triage/results/triage-scores.svelte';
import ClassAnswer from '../use/classify/class-answer.svelte';
import type { TaskViews } from './views.ts';

const errors = { path: 'errors', title: 'Errors', component: ErrorsView };
const confidence = { path: 'confidence', title: 'Confidence', component: ConfidenceView };

const shared: TaskViews<ClassTask> = {
  train: {
    isReady: ({ training }) => training.labels >= 2,
    NotReady: TooFewLabels,
    Lesson: ClassLesson,
    apart: ['template', 'labelWords'],
  },
  results: {
    measures: (columns) => measures(columns.map((scores) => scores?.model)),
    brief: ({ model }) => `${percent(model.accuracy)} right`,
    Verdict: PairedRuns,
  },
  use: { action: 'Get the label', Answer: ClassAnswer },
};

export const classifyViews: TaskViews<'classify'> = {
  ...shared,
  results: {
    ...shared.results,
    Scores: RunScores,
    views: [
      errors,
      { path: 'labels', title: 'Labels to check', component: SuspectsView },
      confidence,
      { path: 'groups', title: 'Groups', component: GroupsView },
      { path: 'curve', title: 'Learning curve', component: CurveView },
    ],
  },
};

export const triageViews: TaskViews<'triage'> = {
  ...shared,
  results: {
    ...shared.results,
    Scores: TriageScores,
    views: [
      errors,
      { path: 'shortcuts', title: 'Shortcuts', component: ShortcutsView },
      confidence,
    ],
    next: { title: 'Open the queue', screen: 'Triage' },
  },
};
