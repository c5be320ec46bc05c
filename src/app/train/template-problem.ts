import { isUserError } from '../../errors.ts';
import type { ClassifyOptions } from '../../tasks/classify/options.ts';
import { parseLabelWords } from '../../tasks/classify/template/label-words.ts';
import { templateSettings } from '../../tasks/classify/template/settings.ts';
import type { TrainingOptions } from '../../train/options.ts';

/** Why the template or its label words will not do, or undefined if they will or are not used. */
export function templateProblem(options: TrainingOptions): string | undefined {
  if (options.method !== 'template') return undefined;
  try {
    templateSettings(options as ClassifyOptions);
    parseLabelWords((options as ClassifyOptions).labelWords);
    return undefined;
  } catch (error) {
    if (isUserError(error)) return error.message;
    throw error;
  }
}
