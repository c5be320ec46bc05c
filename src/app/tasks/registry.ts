import { descriptionOf, type TaskName } from '../../tasks/descriptions.ts';
import { conceptViews } from '../concepts/model/views.ts';
import { decimal } from '../format.ts';
import { qaViews } from '../qa/views.ts';
import { relationViews } from '../relations/views.ts';
import PlainScores from '../results/plain-scores.svelte';
import PlainLesson from '../train/plain-lesson.svelte';
import TooFewNotes from '../train/too-few-notes.svelte';
import PlainAnswer from '../use/plain-answer.svelte';
import { classifyViews, triageViews } from './classes.ts';
import type { ResultsViews, TaskViews, TrainViews, UseViews } from './views.ts';

const VIEWS: { readonly [Name in TaskName]?: TaskViews<Name> } = {
  classify: classifyViews,
  triage: triageViews,
  qa: qaViews,
  relations: relationViews,
  concepts: conceptViews,
};

export function trainViewsOf(task: TaskName): TrainViews {
  return {
    isReady: ({ training }) => training.train > 0,
    NotReady: TooFewNotes,
    Lesson: PlainLesson,
    apart: [],
    ...VIEWS[task]?.train,
  };
}

export function resultsViewsOf<Name extends TaskName>(task: Name): ResultsViews<Name> {
  const { title, of } = descriptionOf(task).headline;
  const own: TaskViews<Name> | undefined = VIEWS[task];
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
    ...own?.results,
  };
}

export function useViewsOf<Name extends TaskName>(task: Name): UseViews<Name> {
  const own: TaskViews<Name> | undefined = VIEWS[task];
  return { action: 'Get the answer', Answer: PlainAnswer, ...own?.use };
}
