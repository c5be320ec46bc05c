import { descriptionOf, type TaskName } from '../../tasks/descriptions.ts';
import { decimal } from '../format.ts';
import PlainScores from '../results/plain-scores.svelte';
import PlainLesson from '../train/plain-lesson.svelte';
import TooFewNotes from '../train/too-few-notes.svelte';
import PlainAnswer from '../use/plain-answer.svelte';
import type { ResultsViews, TaskViews, TrainViews, UseViews } from './views.ts';

/** A task's views, if it has any, are the one export of `views.ts` in the folder of its name. */
const FOUND = import.meta.glob<object>('../*/views.ts', { eager: true });

function viewsOf<Name extends TaskName>(task: Name): TaskViews<Name> {
  const [views = {}] = Object.values(FOUND[`../${task}/views.ts`] ?? {});
  return views;
}

export function trainViewsOf(task: TaskName): TrainViews {
  return {
    isReady: ({ training }) => training.train > 0,
    NotReady: TooFewNotes,
    Lesson: PlainLesson,
    apart: [],
    ...viewsOf(task).train,
  };
}

export function resultsViewsOf<Name extends TaskName>(task: Name): ResultsViews<Name> {
  const { title, of } = descriptionOf(task).headline;
  return {
    Scores: PlainScores,
    views: [],
    measures(columns) {
      const scores = columns.map((each) => each && of(each).model);
      const values = scores.map((score) => ({ value: score?.value, interval: score }));
      return [{ name: title, meaning: '', values }];
    },
    brief: (scores) => `${title} ${decimal(of(scores).model.value)}`,
    next: { title: 'Try it on a note', screen: 'Use' },
    ...viewsOf(task).results,
  };
}

export function useViewsOf<Name extends TaskName>(task: Name): UseViews<Name> {
  return { action: 'Get the answer', Answer: PlainAnswer, ...viewsOf(task).use };
}
