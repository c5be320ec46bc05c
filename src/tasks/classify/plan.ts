import type { Document } from '../../data/document.ts';
import { UserError } from '../../errors.ts';
import type { ClassPlan } from './types.ts';
import { planLabelled } from './labelled-plan.ts';
import type { ClassifyOptions } from './options.ts';
import { planTemplate } from './template/plan.ts';

export interface ClassifyPlan extends ClassPlan {
  /** With no training notes, some that show what a usual note is like. Their labels are not read. */
  readonly unlabelled: readonly Document[];
}

export function planClassification(
  documents: readonly Document[],
  options: ClassifyOptions,
): ClassifyPlan {
  if (options.method === 'template') return planTemplate(documents, options);
  if (options.shots === 0) {
    throw new UserError('Only the template method works with 0 shots; choose it, or ask for more.');
  }
  return { ...planLabelled(documents, options), unlabelled: [] };
}
