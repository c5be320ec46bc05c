/** The time that triage takes. */
import type { History } from '../../data/history.ts';
import { sum } from '../../numbers.ts';
import { VALIDATIONS } from '../../train/loop.ts';
import { roughTokens } from '../classify/budget.ts';
import { planClassification } from '../classify/plan.ts';
import { costsOf, type Size, type Speeds } from '../costs.ts';
import { methodNamed } from '../options.ts';
import { MOST, schedule } from './budget.ts';
import { windowOf, type TriageOptions } from './options.ts';
import { strategyFor, type View } from './strategies.ts';

/** The encoder's seconds in a run that does not end early. */
export function triageSeconds(
  histories: readonly History[],
  options: TriageOptions,
  shape: Size,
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
    return sum(tokens, cost) * Math.min(1, most / sum(tokens));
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
