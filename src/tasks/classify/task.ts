import type { Task } from '../task.ts';
import { Classifier } from './classifier.ts';
import { beginFit } from './fit.ts';
import type { ClassifyOptions } from './options.ts';
import { planClassification, type ClassifyPlan } from './plan.ts';
import { restoreParts } from './saved-parts.ts';

/** One label for each document or, where the documents have `labels`, any number. */
export const classify: Task<ClassifyOptions> = {
  plan: planClassification,
  begin: (plan: ClassifyPlan, ...rest) => beginFit(plan, ...rest),
  restore: async (files, saved, options, encoder) =>
    new Classifier(await restoreParts(files, saved, options, encoder)),
};
