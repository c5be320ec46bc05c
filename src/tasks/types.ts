/** What the engine hands to its callers. Everything here is plain data that can leave a worker. */
import type { Columns } from '../data/document.ts';
import type { DeviceInfo, Precision } from '../tensor/options.ts';
import type { ClassScores } from '../train/metrics.ts';
import type { RunState } from './run-state.ts';

/** A saved model: file names and their contents. Hosts store it as a folder, a zip or a record. */
export type ModelFiles = Record<string, Uint8Array>;

export interface Progress {
  /** In order. A run skips the stages that its method does not need. */
  readonly stage: 'loading' | 'reading' | 'training' | 'scoring';
  /** How much of the whole job is done, from 0 to 1. Never goes back. */
  readonly fraction: number;
  /** The mean loss over the last few steps, when it has just been read. */
  readonly loss?: { readonly step: number; readonly steps: number; readonly value: number };
  /** The score on the validation documents, from 0 to 1, when it has just been taken. */
  readonly score?: { readonly step: number; readonly value: number };
}

export interface Monitor {
  readonly onProgress?: (progress: Progress) => void;
  /**
   * Aborting once training has begun keeps what has been learned, and goes on to score and return
   * it. Aborting earlier, or during any other job, rejects with the signal's reason.
   */
  readonly signal?: AbortSignal;
  /** Asked between pieces of work. The job pauses until the promise, if there is one, settles. */
  readonly pause?: () => Promise<void> | undefined;
  /** Is handed a training run's state every few seconds, to keep in case the run is cut short. */
  readonly onState?: (state: RunState) => Promise<void>;
  /** Goes on from a state that a run with the same documents and options handed out. */
  readonly resume?: RunState;
  /** The files of an adapter in PEFT's layout, for a training run to start from. */
  readonly startFrom?: ModelFiles;
}

export interface Prediction {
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
  /** From triage, if asked for: a unit vector, to compare with those of `Findings.cases`. */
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

export interface PredictOptions {
  readonly evidence?: boolean;
  readonly embedding?: boolean;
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

export type Evaluation = { readonly task: string } & ClassScores & Omit<Comparison, 'model'>;

/** How a run went. It holds counts and scores, and nothing of any note. */
export interface Report {
  /** How many labelled documents served each purpose. */
  readonly counts: { readonly train: number; readonly validation: number; readonly test: number };
  /** On the held-out test documents. Absent if there were too few documents to hold any out. */
  readonly scores?: Comparison;
  readonly losses: readonly { readonly step: number; readonly value: number }[];
  /**
   * How many numbers were trained (the adapter and the head), and how many the whole model has.
   * Absent for the baseline, and from models saved before it was recorded.
   */
  readonly parameters?: { readonly trainable: number; readonly total: number };
  /** Why training ended. */
  readonly ending: 'finished' | 'no-improvement' | 'stopped';
  readonly seconds: number;
  readonly device: DeviceInfo;
  /** Sentences for the user, such as which labels had too few notes. */
  readonly warnings: readonly string[];
}

/** The contents of `bedside.json` that callers need. */
export interface ModelSummary {
  readonly task: string;
  readonly labels: readonly string[];
  /** A note may have any number of the labels, and each has a probability of its own. */
  readonly multiLabel: boolean;
  readonly options: Record<string, unknown>;
  /** Empty for the baseline. */
  readonly bases: readonly { name: string; hash: string; precision: Precision }[];
  /** The columns that the training file was read with. */
  readonly columns: Columns;
  readonly report: Report;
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
export interface Findings {
  readonly test: readonly Reading[];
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

export interface Run {
  readonly summary: ModelSummary;
  readonly files: ModelFiles;
  readonly findings: Findings;
}
