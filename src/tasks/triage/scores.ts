/** A triage model's scores: on all cases, by the length of the history, and for its sets. */
import { scoreClasses, type ClassScores } from '../../train/metrics.ts';
import type { Comparison } from '../classify/types.ts';
import { plausibleLabels } from './conformal.ts';

/** In tokens: under 128, to 512, to 4,096, and longer. */
const BANDS: readonly { from: number; to?: number }[] = [
  { from: 0, to: 127 },
  { from: 128, to: 512 },
  { from: 513, to: 4096 },
  { from: 4097 },
];

export type Probabilities = Record<'model' | 'baseline' | 'transformer', number[]>;

export interface Answer {
  readonly truth: string;
  readonly patient: string | undefined;
  readonly tokens: number;
  readonly probabilities: Probabilities;
}

export function compare(
  answers: readonly Answer[],
  model: { labels: readonly string[]; floor: number; coverage: number; isBlend: boolean },
): Comparison {
  const { labels, floor, coverage, isBlend } = model;
  const score = (part: keyof Probabilities, cases = answers): ClassScores =>
    scoreClasses({
      labels,
      truth: cases.map(({ truth }) => truth),
      groups: cases.map(({ patient }) => patient),
      probabilities: cases.map(({ probabilities }) => probabilities[part]),
    });
  const sets = answers.map(({ probabilities }) => plausibleLabels(probabilities.model, floor));
  const covered = sets.filter((set, i) => set.includes(labels.indexOf(answers[i].truth)));
  return {
    model: score('model'),
    baseline: score('baseline'),
    ...(isBlend && { unblended: score('transformer') }),
    byLength: BANDS.flatMap((band) => {
      const cases = answers.filter(
        ({ tokens }) => tokens >= band.from && tokens <= (band.to ?? Infinity),
      );
      if (cases.length === 0) return [];
      return { ...band, model: score('model', cases), baseline: score('baseline', cases) };
    }),
    sets: {
      stated: coverage,
      covered: covered.length / sets.length,
      meanSize: sets.flat().length / sets.length,
    },
  };
}
