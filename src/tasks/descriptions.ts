/** The list of tasks. Safe to import without TensorFlow.js; their code is listed in registry.ts. */
import { classify, triage } from './classify/description.ts';
import type { ClassifyOptions } from './classify/options.ts';
import type { ClassTypes } from './classify/types.ts';
import { concepts } from './concepts/description.ts';
import type { ConceptTypes } from './concepts/types.ts';
import type { Description } from './description.ts';
import { features } from './features/description.ts';
import type { FeaturesTypes } from './features/types.ts';
import { qa } from './qa/description.ts';
import type { QaTypes } from './qa/types.ts';
import { relations } from './relations/description.ts';
import type { RelationTypes } from './relations/types.ts';
import type { TriageOptions } from './triage/options.ts';

export interface Tasks {
  classify: ClassTypes<ClassifyOptions>;
  triage: ClassTypes<TriageOptions>;
  qa: QaTypes;
  concepts: ConceptTypes;
  relations: RelationTypes;
  features: FeaturesTypes;
}

const DESCRIPTIONS: { readonly [Name in TaskName]: Description<Tasks[Name]> } = {
  classify,
  triage,
  qa,
  concepts,
  relations,
  features,
};

export type TaskName = keyof Tasks;

export const TASK_NAMES = Object.keys(DESCRIPTIONS) as TaskName[];

export function isTaskName(name: string): name is TaskName {
  return Object.hasOwn(DESCRIPTIONS, name);
}

export function descriptionOf<Name extends TaskName>(task: Name): Description<Tasks[Name]> {
  return DESCRIPTIONS[task];
}
