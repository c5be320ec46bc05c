/** The time that a run of question answering takes. */
import type { Document } from '../../data/document.ts';
import { sum } from '../../numbers.ts';
import { VALIDATIONS } from '../../train/loop.ts';
import { roughTokens } from '../classify/budget.ts';
import { costsOf, type Size, type Speeds } from '../costs.ts';
import { checksOf, countSteps } from './budget.ts';
import { learns, type QaOptions } from './options.ts';
import { overlapping } from './passages.ts';
import { planQa } from './plan.ts';
import { markedIn, type Marked } from './questions.ts';

/** The encoder's seconds in a run that does not end early. */
export function qaSeconds(
  documents: readonly Document[],
  options: QaOptions,
  shape: Size,
  speeds: Speeds,
): number {
  const plan = planQa(documents, options);
  const [train, validation, test] = [plan.train, plan.validation, plan.test].map((part) =>
    markedIn(part, plan.questions),
  );
  const costs = costsOf(shape, speeds, options);
  const window = Math.min(options.window, shape.positions);
  /** The tokens of each passage, with its question's. */
  const passagesOf = (ask: Marked): number[] => {
    const asked = Math.min(roughTokens({ text: ask.question }), window >> 1);
    const ranges = overlapping(roughTokens(ask), window - asked, options.overlap);
    return ranges.map(({ start, end }) => asked + end - start);
  };
  const reading = (asks: readonly Marked[]): number => sum(asks.flatMap(passagesOf), costs.read);
  if (!learns(options)) return reading(test);

  const epoch = train.flatMap((ask) => passagesOf(ask).slice(0, 1 + options.negatives));
  const epochTokens = sum(epoch);
  const steps = countSteps({ epochExamples: epoch.length, epochTokens }, options);
  const example = sum(epoch, options.method === 'head' ? costs.read : costs.train) / epoch.length;
  const { watched, weighed } = checksOf(validation, options);
  const learning = steps * (costs.step + options.batchSize * example);
  return learning + VALIDATIONS * reading(watched) + reading([...weighed, ...test]);
}
