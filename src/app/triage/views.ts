import { confidence, errors, shared } from '../tasks/classes.ts';
import ShortcutsView from './results/shortcuts-view.svelte';
import TriageScores from './results/triage-scores.svelte';
import type { TaskViews } from '../tasks/views.ts';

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
