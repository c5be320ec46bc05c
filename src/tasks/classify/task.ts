import { classifySeconds } from './timing.ts';
import type { ClassTypes } from './types.ts';
import type { Task } from '../task.ts';
import { Classifier } from './classifier.ts';
import { beginFit } from './fit.ts';
import type { ClassifyOptions } from './options.ts';
import { planClassification, type ClassifyPlan } from './plan.ts';
import { restoreParts } from './saved-parts.ts';

/** One label for each document or, where the documents have `labels`, any number. */
export const classify: Task<ClassTypes<ClassifyOptions>, ClassifyPlan> = {
  plan: planClassification,
  seconds: classifySeconds,
  begin: (plan, options, encoder, job) => beginFit(plan, inEffect(options), encoder, job),
  restore: async (files, saved, options, encoder) =>
    new Classifier(await restoreParts(files, saved, options, encoder)),
};

/** The fitting that all methods share reads these two, which only a template may set. */
function inEffect(options: ClassifyOptions): ClassifyOptions {
  if (options.method === 'template') return options;
  return { ...options, verbalizer: undefined, labelWords: undefined };
}
