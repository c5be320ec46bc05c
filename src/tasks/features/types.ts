import type { Score, TaskTypes } from '../description.ts';
import type { BlindRow } from './blind.ts';
import type { Finding } from './decide.ts';
import type { FeaturesOptions } from './options.ts';

export interface FeaturesPrediction extends BlindRow {
  /** If asked for: each feature's findings, whatever their scores. They hold offsets, and no text. */
  readonly evidence?: Readonly<Record<string, readonly Finding[]>>;
}

/** On the reports that have a label for one feature. `not present` is wrong unless the label says so. */
export interface FeatureScores {
  readonly n: number;
  readonly accuracy: Score;
  readonly macroF1: Score;
  /** How many of them were given a result, and how many of those the right one. */
  readonly named: number;
  readonly namedRight: number;
  /** The share that have the commonest label. */
  readonly commonest: number;
  /** Labels that name none of the feature's values. They count as wrong. */
  readonly unknownLabels: number;
}

export interface FeaturesScores {
  /** Reports. */
  readonly n: number;
  /** Over every labelled cell. */
  readonly accuracy: Score;
  readonly features: Readonly<Record<string, FeatureScores>>;
}

export interface FeaturesTypes extends TaskTypes {
  readonly options: FeaturesOptions;
  readonly prediction: FeaturesPrediction;
  readonly scores: FeaturesScores;
  readonly evaluation: {
    readonly n: number;
    readonly accuracy: number;
    readonly features: Record<
      string,
      { accuracy: number; macroF1: number } & Record<string, unknown>
    >;
  };
  /** Whether each of its labelled features was right. */
  readonly reading: { readonly id: string; readonly right: Readonly<Record<string, boolean>> };
  readonly findings: object;
}
