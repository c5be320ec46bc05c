/** The time that a run of question answering takes. */
import type { Document } from '../data/document.ts';
import { roughTokens } from '../tasks/classify/budget.ts';
import { checksOf, countSteps } from '../tasks/qa/budget.ts';
import { learns, type QaOptions } from '../tasks/qa/options.ts';
import { overlapping } from '../tasks/qa/passages.ts';
import { planQa } from '../tasks/qa/plan.ts';
import { markedIn, type Marked } from '../tasks/qa/questions.ts';
import { VALIDATIONS } from '../train/loop.ts';
import { costsOf, type Speeds } from './costs.ts';
import type { Shape } from './shape.ts';
import { sum } from './work.ts';

/** The encoder's seconds in a run that does not end early. */
export function qaSeconds(
  documents: readonly Document[],
  options: QaOptions,
  shape: Shape,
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
  const epochTokens = sum(epoch, (tokens) => tokens);
  const steps = countSteps({ epochExamples: epoch.length, epochTokens }, options);
  const example = sum(epoch, options.method === 'head' ? costs.read : costs.train) / epoch.length;
  const { watched, weighed } = checksOf(validation, options);
  const learning = steps * (costs.step + options.batchSize * example);
  return learning + VALIDATIONS * reading(watched) + reading([...weighed, ...test]);
}
