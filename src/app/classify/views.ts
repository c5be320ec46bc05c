import CurveView from '../results/classify/curve-view.svelte';
import GroupsView from '../results/classify/groups-view.svelte';
import RunScores from '../results/classify/run-scores.svelte';
import SuspectsView from '../results/classify/suspects-view.svelte';
import { confidence, errors, shared } from '../tasks/classes.ts';
import type { TaskViews } from '../tasks/views.ts';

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
