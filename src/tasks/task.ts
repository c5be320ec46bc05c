/** What a task must supply. Training, saving and loading are written once, against this. */
import type { Document } from '../data/document.ts';
import type { Encoder } from '../model/encoder.ts';
import type { Objective } from '../train/loop.ts';
import type { TrainingOptions } from '../train/options.ts';
import type { Split } from '../train/splits.ts';
import type { Job } from './job.ts';
import type {
  Comparison,
  Findings,
  ModelFiles,
  ModelSummary,
  Prediction,
  PredictOptions,
  Reading,
} from './types.ts';

export interface Task<Options extends TrainingOptions = TrainingOptions> {
  /** Checks and splits the documents. It is quick, so that bad input fails before a model loads. */
  plan(documents: readonly Document[], options: Options): Plan;
  /** Everything before the adapter trains. `encoder` is absent for the baseline. */
  begin(plan: Plan, options: Options, encoder: Encoder | undefined, job: Job): Promise<Fit>;
  /** The options less any that quote the notes, which a saved model must not. */
  savedOptions?(options: Options): Options;
  /** Rebuilds a predictor from the files that its `save` gave. */
  restore(
    files: ModelFiles,
    saved: Saved,
    options: Options,
    encoder: Encoder | undefined,
  ): Promise<Predictor>;
}

export type Labelling = Pick<ModelSummary, 'labels' | 'multiLabel'>;

export interface Saved extends Labelling {
  readonly formatVersion: number;
}

export interface Plan extends Split, Labelling {}

/** A run in progress. */
export interface Fit {
  /** How to train the adapter, if there is one. */
  readonly training?: Training;
  /**
   * How many parameters are fitted outside `training`. The default is none or, with no training,
   * those of a linear head.
   */
  readonly headSize?: number;
  /** Everything after the adapter has trained. */
  finish(): Promise<Fitted>;
  /** Frees what the run holds on the device, once its predictor has been scored and saved. */
  dispose?(): void;
}

export interface Fitted extends Omit<Findings, 'test'> {
  readonly predictor: Predictor;
}

export interface Training<Example = unknown> extends Objective<Example> {
  readonly steps: number;
  /** A step's share of the work that the task told its job to expect. */
  readonly stepWork: number;
  dispose(): void;
}

export interface Predictor {
  predict(
    documents: readonly Document[],
    job: Job,
    options?: PredictOptions,
  ): Promise<Prediction[]>;
  /** On those documents that have a label. */
  evaluate(documents: readonly Document[], job: Job): Promise<Scored>;
  /** Numbers, in vectors of about unit length, that change if any part of the model does. */
  signature(text: string): Promise<number[]>;
  /** Whatever is not in the adapter. */
  save(): ModelFiles | Promise<ModelFiles>;
  /** Frees what a restored predictor holds on the device, beyond the adapter. */
  dispose?(): void;
}

export interface Scored {
  readonly scores: Comparison;
  readonly readings: Reading[];
}
