import type { TaskViews } from '../tasks/views.ts';
import FeatureAnswer from './feature-answer.svelte';

export const featureViews: TaskViews<'features'> = {
  use: { action: 'Find the results', Answer: FeatureAnswer },
};
