/** Each task's code, which loads when the task is first used. */
import type { TaskName, Tasks } from './descriptions.ts';
import type { Task } from './task.ts';

const LOADERS: { readonly [Name in TaskName]: () => Promise<Task<Tasks[Name]>> } = {
  classify: async () => (await import('./classify/task.ts')).classify,
  triage: async () => (await import('./triage/task.ts')).triage,
  qa: async () => (await import('./qa/task.ts')).qa,
  concepts: async () => (await import('./concepts/task.ts')).concepts,
  relations: async () => (await import('./relations/task.ts')).relations,
  features: async () => (await import('./features/task.ts')).features,
};

export function loadTask<Name extends TaskName>(task: Name): Promise<Task<Tasks[Name]>> {
  return LOADERS[task]();
}
