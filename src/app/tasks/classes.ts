/** The views shared by the tasks that give a note a class. */
import type { ClassTask } from '../../tasks/classify/types.ts';
import { percent } from '../format.ts';
import ConfidenceView from '../results/classify/confidence-view.svelte';
import ErrorsView from '../results/classify/errors-view.svelte';
import PairedRuns from '../results/classify/paired-runs.svelte';
import { measures } from '../results/classify/scores.ts';
import ClassLesson from '../train/classify/class-lesson.svelte';
import TooFewLabels from '../train/classify/too-few-labels.svelte';
import ClassAnswer from '../use/classify/class-answer.svelte';
import type { TaskViews } from './views.ts';

export const errors = { path: 'errors', title: 'Errors', component: ErrorsView };
export const confidence = { path: 'confidence', title: 'Confidence', component: ConfidenceView };

export const shared: TaskViews<ClassTask> = {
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
