import ConfidenceView from '../../results/classify/confidence-view.svelte';
import { measures } from '../../results/classify/scores.ts';
import type { TaskResults } from '../../results/views.ts';
import ShortcutsView from './shortcuts-view.svelte';
import TriageScores from './triage-scores.svelte';

export const triageResults: TaskResults = {
  scores: TriageScores,
  measures,
  views: [
    { path: 'shortcuts', title: 'Shortcuts', component: ShortcutsView },
    { path: 'confidence', title: 'Confidence', component: ConfidenceView },
  ],
};
