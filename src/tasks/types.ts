/** What the engine hands to its callers. Everything here is plain data that can leave a worker. */
import type { Columns } from '../data/document.ts';
import type { DeviceInfo, Precision } from '../tensor/options.ts';
import type { TaskTypes } from './description.ts';
import type { TaskName, Tasks } from './descriptions.ts';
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
  /** While pre-training warms up a new language head. These are not among the run's own steps. */
  readonly warmUp?: { readonly step: number; readonly steps: number };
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

export interface PredictOptions {
  readonly evidence?: boolean;
  readonly embedding?: boolean;
}

/** How a run went. It holds counts and scores, and nothing of any note. */
export interface Report<Scores = object> {
  /** How many labelled documents served each purpose. */
  readonly counts: { readonly train: number; readonly validation: number; readonly test: number };
  /** On the held-out test documents. Absent if there were too few documents to hold any out. */
  readonly scores?: Scores;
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

/** A base model, as a trained model records it. */
export interface Base {
  readonly name: string;
  readonly hash: string;
  readonly precision: Precision;
  /** Training read a kit's 8-bit copy of the weights. */
  readonly rounded?: boolean;
}

/** The contents of `bedside.json` that callers need. */
export interface Summary<Own extends TaskTypes> {
  readonly task: string;
  /** The names of what it gives: classes, types of span or features. There may be none. */
  readonly labels: readonly string[];
  /** A note may have any number of the labels, and each has a probability of its own. */
  readonly multiLabel: boolean;
  readonly options: Record<string, unknown>;
  /** The adapter is on the first. Empty for the baseline. */
  readonly bases: readonly Base[];
  /** The columns that the training file was read with. */
  readonly columns: Columns;
  readonly report: Report<Own['scores']>;
}

export interface ModelSummary<Name extends TaskName = TaskName> extends Summary<Tasks[Name]> {
  readonly task: Name;
}

export type Prediction<Name extends TaskName = TaskName> = Tasks[Name]['prediction'];

export type Evaluation<Name extends TaskName = TaskName> = {
  readonly task: Name;
} & Tasks[Name]['evaluation'];

/** About single notes, so it stays in the project and is never in a saved model. */
export type Findings<Name extends TaskName = TaskName> = Tasks[Name]['findings'] & {
  readonly test: readonly Tasks[Name]['reading'][];
};

export interface Run<Name extends TaskName = TaskName> {
  readonly summary: ModelSummary<Name>;
  readonly files: ModelFiles;
  readonly findings: Findings<Name>;
}
