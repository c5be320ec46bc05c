import { decimal } from '../format.ts';
import type { TaskViews } from '../tasks/views.ts';
import { linker } from './editor/linker.svelte.ts';
import NotReady from './not-ready.svelte';
import ErrorsView from './results/errors-view.svelte';
import { measures } from './results/measures.ts';
import RelationScores from './results/relation-scores.svelte';
import PairHint from './use/pair-hint.svelte';
import RelationAnswer from './use/relation-answer.svelte';
import { typedPair } from './use/typed-pair.ts';

export const relationViews: TaskViews<'relations'> = {
  train: { isReady: ({ training }) => training.labels > 0, NotReady },
  results: {
    Scores: RelationScores,
    views: [{ path: 'errors', title: 'Errors', component: ErrorsView }],
    measures: (columns) => measures(columns.map((scores) => scores?.model)),
    brief: ({ model }) => `F1 ${decimal(model.links.microF1)}`,
  },
  use: {
    action: 'Find relations',
    Controls: PairHint,
    Answer: RelationAnswer,
    read: (text, { summary }) =>
      summary.report.scores?.kind === 'pairs' ? typedPair(text, linker.usage) : { text },
  },
};
