/** The time that triage takes. */
import type { History } from '../data/history.ts';
import { planClassification } from '../tasks/classify/plan.ts';
import { methodNamed } from '../tasks/options.ts';
import { roughTokens } from '../tasks/classify/budget.ts';
import { MOST, schedule } from '../tasks/triage/budget.ts';
import { windowOf, type TriageOptions } from '../tasks/triage/options.ts';
import { strategyFor, type View } from '../tasks/triage/strategies.ts';
import { VALIDATIONS } from '../train/loop.ts';
import { costsOf, type Speeds } from './costs.ts';
import type { Shape } from './shape.ts';
import { sum } from './work.ts';

/** The encoder's seconds in a run that does not end early. */
export function triageSeconds(
  histories: readonly History[],
  options: TriageOptions,
  shape: Shape,
  speeds: Speeds,
): number {
  const plan = planClassification(histories, options);
  const window = windowOf(options);
  const { first, read, train, step } = costsOf(shape, speeds, { ...options, window });
  const { views } = strategyFor(options, undefined);
  const [taught, validation, test] = [plan.train, plan.validation, plan.test].map((part) =>
    part.flatMap(views),
  );
  /** Of reading them or, past `most` tokens, a sample. */
  const seconds = (some: View[], cost: (tokens: number) => number, most = Infinity): number => {
    const tokens = some.flatMap(({ stretches }) => stretches.map(roughTokens));
    return sum(tokens, cost) * Math.min(1, most / sum(tokens, (count) => count));
  };
  const once = seconds(taught, first, MOST.surveyed) + seconds([...validation, ...test], read);
  if (!methodNamed(options.method).adapter) return once;
  const { steps, tokens } = schedule(taught, options);
  return (
    once +
    steps * (step + (tokens * train(window)) / window) +
    (options.epochs ? VALIDATIONS : 0) * seconds(validation, read, MOST.validated) +
    seconds(taught, read, MOST.surveyed)
  );
}
