/** The list of tasks. Each has a folder of its name. Safe to import without TensorFlow.js. */
import { classify } from './classify/description.ts';
import { concepts } from './concepts/description.ts';
import type { Description } from './description.ts';
import { features } from './features/description.ts';
import { qa } from './qa/description.ts';
import { relations } from './relations/description.ts';
import { triage } from './triage/description.ts';

const TASKS = { classify, triage, qa, concepts, relations, features };

export type TaskName = keyof typeof TASKS;

type Described = {
  [Name in TaskName]: (typeof TASKS)[Name] extends Description<infer Own> ? Own : never;
};
/** Each task's `TaskTypes`. As an interface, it has members that a generic name can index. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Tasks extends Described {}

const DESCRIPTIONS: { readonly [Name in TaskName]: Description<Tasks[Name]> } = TASKS;

export const TASK_NAMES = Object.keys(DESCRIPTIONS) as TaskName[];

export function isTaskName(name: string): name is TaskName {
  return Object.hasOwn(DESCRIPTIONS, name);
}

export function descriptionOf<Name extends TaskName>(task: Name): Description<Tasks[Name]> {
  return DESCRIPTIONS[task];
}
