import { decimal } from '../format.ts';
import type { TaskViews } from '../tasks/views.ts';
import ConceptAnswer from './model/concept-answer.svelte';
import ConceptLesson from './model/concept-lesson.svelte';
import ConceptScores from './model/concept-scores.svelte';
import ErrorsView from './model/errors-view.svelte';
import { measures } from './model/measures.ts';
import ProjectFiles from './model/project-files.svelte';

export const conceptViews: TaskViews<'concepts'> = {
  train: {
    isReady: ({ training: { labels, train, unchecked = 0 } }) =>
      labels > 0 && train + unchecked > 0,
    Lesson: ConceptLesson,
  },
  results: {
    Scores: ConceptScores,
    views: [{ path: 'errors', title: 'Errors', component: ErrorsView }],
    measures: (columns) => measures(columns.map((scores) => scores?.model)),
    brief: ({ model }) => `F1 ${decimal(model.microF1)}`,
  },
  use: { action: 'Find concepts', Controls: ProjectFiles, Answer: ConceptAnswer },
};
