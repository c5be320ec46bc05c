/** Triage's scores in words, for the card, the command line and the app. It needs no TensorFlow.js. */
import type { Interval } from '../../train/metrics.ts';
import type { Comparison, LengthBand } from '../classify/types.ts';

export const TRIAGE_LIMITS =
  'It never recommends rejecting a referral, and it does not assess urgency or risk.';

export function bandName({ from, to }: Pick<LengthBand, 'from' | 'to'>): string {
  const number = (tokens: number): string => tokens.toLocaleString('en');
  if (to === undefined) return `Over ${number(from - 1)}`;
  return from === 0 ? `Under ${number(to + 1)}` : `${number(from)} to ${number(to)}`;
}

/** A table, with its titles first. */
export function lengthRows(
  bands: readonly LengthBand[],
  figure: (value: number, interval: Interval) => string,
): string[][] {
  return [
    ['Tokens', 'Cases', 'Accuracy', 'Macro-F1', 'Baseline macro-F1'],
    ...bands.map(({ model, baseline, ...band }) => [
      bandName(band),
      model.n.toLocaleString('en'),
      figure(model.accuracy, model.intervals.accuracy),
      figure(model.macroF1, model.intervals.macroF1),
      figure(baseline.macroF1, baseline.intervals.macroF1),
    ]),
  ];
}

export function describeSets({ stated, covered, meanSize }: Required<Comparison>['sets']): string {
  const percent = (share: number): string => `${Number((100 * share).toFixed(1))}%`;
  return `The ${percent(stated)} sets of plausible teams held the right one in ${percent(covered)} of cases, with ${meanSize.toFixed(2)} teams on average.`;
}
