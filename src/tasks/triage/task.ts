import { UserError } from '../../errors.ts';
import type { History } from '../../data/history.ts';
import { planClassification } from '../classify/plan.ts';
import type { ClassPlan, ClassTypes } from '../classify/types.ts';
import type { Task } from '../task.ts';
import { beginFit } from './fit.ts';
import { maskWarnings } from './mask.ts';
import type { TriageOptions } from './options.ts';
import { restoreParts } from './saved-parts.ts';
import { checkedNotes } from './strategies.ts';
import { triageSeconds } from './timing.ts';
import { Triager } from './triager.ts';

/** Every word keeps a number for every team. */
const MAX_TEAMS = 100;

/** One team for each history of any length. */
export const triage: Task<ClassTypes<TriageOptions>, ClassPlan> = {
  plan: planTriage,
  seconds: triageSeconds,
  begin: beginFit,
  savedOptions: (options) => ({ ...options, mask: undefined }),
  restore: async (files, saved, options, encoder) =>
    new Triager(await restoreParts(files, saved, options, encoder)),
};

function planTriage(histories: readonly History[], options: TriageOptions): ClassPlan {
  if (options.truncate !== undefined && options.strategy !== 'concatenate') {
    throw new UserError(
      `The ${options.strategy} strategy truncates nothing; leave out "truncate", or choose concatenate.`,
    );
  }
  const plan = planClassification(histories, options);
  if (plan.multiLabel) {
    throw new UserError(
      'Triage chooses one team, but these notes can have several labels; give each one label, or use classify.',
    );
  }
  if (plan.labels.length > MAX_TEAMS) {
    throw new UserError(
      `There are ${plan.labels.length} teams, over the limit of ${MAX_TEAMS} for triage; check the label column, or use classify.`,
    );
  }
  histories.forEach(checkedNotes);
  return { ...plan, warnings: [...plan.warnings, ...maskWarnings(plan.train, options.mask)] };
}
