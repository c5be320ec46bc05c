import type { TaskName, Tasks } from './descriptions.ts';
import type { Task } from './task.ts';

/**
 * A task's code is the export of its name in its folder's `task.ts`. Descriptions do not point to it,
 * or the page's build would hold TensorFlow.js too.
 */
export async function loadTask<Name extends TaskName>(task: Name): Promise<Task<Tasks[Name]>> {
  return (await import(`./${task}/task.ts`))[task];
}
