/** Tokens a second, in reading and in training, as classification does them. */
import { takesSteps } from '../tasks/classify/budget.ts';
import { classifyOptions } from '../tasks/classify/options.ts';
import { noteCosts } from '../tasks/classify/timing.ts';
import type { Speeds } from '../tasks/costs.ts';
import type { Rates } from './report.ts';
import { DEFAULT_SHAPE } from './shape.ts';

/** With a method that takes no steps, learning is reading each note once. */
export function ratesOf(
  speeds: Speeds,
  shape = DEFAULT_SHAPE,
  options = classifyOptions.parse({}),
): Rates {
  const { window, sampleTokens, batchSize } = options;
  const { read, train, step } = noteCosts(shape, speeds, options);
  const reading = window / read(window);
  const training = sampleTokens / (train(sampleTokens + 1) + step / batchSize);
  return { reading, training: takesSteps(options) ? training : reading };
}
