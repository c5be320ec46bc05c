import { z } from 'zod';
import { count } from '../../count.ts';
import { figure, INTERVALS_NOTE } from '../blocks.ts';
import type { Block, Description, Score } from '../description.ts';
import { blindColumns, blindRecord } from './blind.ts';
import { featuresOptions } from './options.ts';
import type { FeatureScores, FeaturesScores, FeaturesTypes } from './types.ts';

/** The pack, and the columns that were trained on. */
export const FEATURES_FILE = 'features.json';

const tally = z.int().min(0);
const score = z.object({ value: z.number(), low: z.number(), high: z.number() });

export const features: Description<FeaturesTypes> = {
  options: featuresOptions,
  adjustable: ['feature', 'answerThreshold', 'classThreshold'],
  forScoring: ['feature'],
  files: [FEATURES_FILE],
  labelColumn: false,
  withoutData: true,
  // Which columns count depends on the pack, which only the task itself has.
  isLabelled: ({ metadata, spans }) => metadata !== undefined || spans !== undefined,
  scores: z.object({
    n: tally,
    accuracy: score,
    features: z.record(
      z.string(),
      z.object({
        n: tally,
        accuracy: score,
        macroF1: score,
        named: tally,
        namedRight: tally,
        commonest: z.number(),
        unknownLabels: tally,
      }),
    ),
  }),
  headline: { title: 'Accuracy', of: ({ accuracy }) => ({ model: accuracy }) },
  evaluation: ({ n, accuracy, features }) => ({
    n,
    accuracy: accuracy.value,
    features: Object.fromEntries(Object.entries(features).map(([name, own]) => [name, flat(own)])),
  }),
  scoresText: (scores, _summary, noun) => describeScores(scores, noun),
  card: ({ labels }) => ({
    facts: [['Features', labels.join(', ')]],
    limits: `It reads only the passages around a feature's names, in English, and gives \`not present\` for a
result that is worded in another way or that it would have to work out. Of several results in a
report, it gives the most severe.`,
    contents: `The pack, and weights. No text of any report, and its output holds only each report's id, and a
class and two scores for each feature.`,
  }),
  findings: z.object({
    test: z.array(z.object({ id: z.string(), right: z.record(z.string(), z.boolean()) })),
  }),
  noFindings: {},
  records: (prediction) => [{ ...blindRecord(prediction) }],
  rows: (prediction) => [blindColumns(prediction)],
};

function flat(scores: FeatureScores): FeaturesTypes['evaluation']['features'][string] {
  const { accuracy, macroF1, namedRight, ...counts } = scores;
  const interval = ({ low, high }: Score): object => ({ low, high });
  return {
    accuracy: accuracy.value,
    macroF1: macroF1.value,
    ...counts,
    namedAccuracy: counts.named > 0 ? namedRight / counts.named : null,
    intervals: { accuracy: interval(accuracy), macroF1: interval(macroF1) },
  };
}

function describeScores({ n, features }: FeaturesScores, noun: string): Block[] {
  const all = Object.entries(features);
  return [
    `Scored on ${count(n, noun)}. Where a label gives a result, "not present" counts as wrong.`,
    [
      ['Feature', 'Labelled', 'Accuracy', 'Right when named', 'Macro F1', 'Commonest label'],
      ...all.map(([name, own]) => [
        name,
        String(own.n),
        figure(own.accuracy),
        `${own.namedRight} of ${own.named}`,
        figure(own.macroF1),
        own.commonest.toFixed(3),
      ]),
    ],
    ...all
      .filter(([, { unknownLabels }]) => unknownLabels > 0)
      .map(
        ([name, { unknownLabels }]) =>
          `For ${name}, ${count(unknownLabels, 'label')} named none of its values, and counted as wrong.`,
      ),
    INTERVALS_NOTE,
  ];
}
