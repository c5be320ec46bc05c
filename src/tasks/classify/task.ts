import type { Task } from '../task.ts';
import { Classifier } from './classifier.ts';
import { beginFit } from './fit.ts';
import type { ClassifyOptions } from './options.ts';
import { planClassification } from './plan.ts';

/** One label for each document. */
export const classify: Task<ClassifyOptions> = {
  plan: planClassification,
  begin: beginFit,
  restore: (files, { labels }, { window }, encoder) =>
    Classifier.restore(files, labels, window, encoder),
};
