/** The types of the tasks that give a note a class: classify and triage. */
import type { ClassScores } from '../../train/metrics.ts';
import type { TrainingOptions } from '../../train/options.ts';
import type { Plan } from '../task.ts';
import type { ModelSummary } from '../types.ts';

export const CLASS_TASKS = ['classify', 'triage'] as const;

export type ClassTask = (typeof CLASS_TASKS)[number];

/** Without its options, it fits either task. */
export interface ClassTypes<Options extends TrainingOptions = never> {
  readonly options: Options;
  readonly prediction: ClassPrediction;
  readonly scores: Comparison;
  readonly evaluation: ClassScores & Omit<Comparison, 'model'>;
  readonly reading: Reading;
  readonly findings: ClassFindings;
}

export type Labelling = Pick<ModelSummary, 'labels' | 'multiLabel'>;

export interface ClassPlan extends Plan {
  readonly multiLabel: boolean;
}

export interface ClassPrediction {
  readonly id: string;
  /** The likeliest. */
  readonly label: string;
  /** From a multi-label model: all that apply, which may be none. */
  readonly labels?: readonly string[];
  /** A probability for every label. */
  readonly scores: Record<string, number>;
  /** The model is in doubt or the note is unfamiliar, so a person should look. */
  readonly review: boolean;
  /** The note is unlike those that the model was trained on. */
  readonly unfamiliar: boolean;
  /** From triage with an encoder: higher for a case whose subject is new. Over 0, it is `unfamiliar`. */
  readonly unfamiliarity?: number;
  /** From triage: the labels that cannot be ruled out, likeliest first. Never empty. */
  readonly plausible?: {
    readonly labels: readonly string[];
    /** Such a set holds the right label for at least this share of cases like the training ones. */
    readonly coverage: number;
  };
  /** If asked for. In the order of the text. Triage gives every label's, which may overlap. */
  readonly evidence?: readonly Evidence[];
  /** From triage, with the evidence: each label's best sentences. The likeliest label's best is first. */
  readonly passages?: readonly Passage[];
  /** From triage, if asked for: a unit vector, to compare with those of `ClassFindings.cases`. */
  readonly embedding?: readonly number[];
}

/** A sentence of a history, and the id of the note that it is in. */
export interface Passage extends Evidence {
  readonly note: string;
}

/** A word or phrase that speaks for a label. Offsets count code points. */
export interface Evidence {
  readonly start: number;
  readonly end: number;
  readonly label: string;
  /** From 0 to 1, the strongest in the note being 1. */
  readonly weight: number;
}

/** A model's scores, and on the same documents those of its parts. */
export interface Comparison {
  readonly model: ClassScores;
  readonly baseline: ClassScores;
  /** The transformer by itself, where the model blends it with the baseline. */
  readonly unblended?: ClassScores;
  /** From triage: the model's scores for each band of length that has a case. */
  readonly byLength?: readonly LengthBand[];
  /** From triage: how the sets of plausible labels fared. */
  readonly sets?: { readonly stated: number; readonly covered: number; readonly meanSize: number };
}

export interface LengthBand {
  /** The band's histories have at least `from` tokens, and at most `to`. */
  readonly from: number;
  readonly to?: number;
  readonly model: ClassScores;
  readonly baseline: ClassScores;
}

export interface Reading {
  readonly id: string;
  /** In the order of the model's labels. */
  readonly probabilities: readonly number[];
}

/** Macro-F1 with its 95% interval, for a number of labelled notes. */
export interface CurvePoint {
  readonly examples: number;
  readonly score: number;
  readonly low: number;
  readonly high: number;
}

/** About single notes, so it stays in the project and is never in a saved model. */
export interface ClassFindings {
  /** Training and validation notes, each by a model that did not see its label. */
  readonly crossValidated: readonly Reading[];
  /** Empty if there are too few notes. */
  readonly curve: readonly CurvePoint[];
  /** From triage: the cases that the model learned from, for the map and for neighbours. */
  readonly cases?: readonly PastCase[];
  /** From triage: first those that best predict a label by themselves. */
  readonly shortcuts?: readonly Shortcut[];
}

export interface PastCase {
  readonly id: string;
  readonly label: string;
  /** Of unit length. */
  readonly embedding: readonly number[];
}

/** A phrase that goes with a label in the training cases, and that may say nothing about the patient. */
export interface Shortcut {
  /** As the notes spell it. The `mask` option takes it as it is. */
  readonly phrase: string;
  readonly kind: 'name' | 'place' | 'boilerplate';
  /** The label that it speaks for. */
  readonly label: string;
  /** How many training cases have it, and how many of those have that label. */
  readonly cases: number;
  readonly withLabel: number;
  /** How far the phrase raises that label's probability, in its sentences alone: from 0 to 1. */
  readonly reliance: number;
}
