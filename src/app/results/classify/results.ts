import CurveView from '../curve-view.svelte';
import GroupsView from '../groups-view.svelte';
import type { TaskResults } from '../views.ts';
import ConfidenceView from './confidence-view.svelte';
import ErrorsView from './errors-view.svelte';
import RunScores from './run-scores.svelte';
import { measures } from './scores.ts';
import SuspectsView from './suspects-view.svelte';

export const classifyResults: TaskResults = {
  scores: RunScores,
  measures,
  views: [
    { path: 'errors', title: 'Errors', component: ErrorsView },
    { path: 'labels', title: 'Labels to check', component: SuspectsView },
    { path: 'confidence', title: 'Confidence', component: ConfidenceView },
    { path: 'groups', title: 'Groups', component: GroupsView },
    { path: 'curve', title: 'Learning curve', component: CurveView },
  ],
};
