/** The code that a task must supply. Training, saving and loading are written once, against this. */
import type { Document } from '../data/document.ts';
import type { Checkpoint } from '../model/checkpoint.ts';
import type { Encoder } from '../model/encoder.ts';
import type { Objective } from '../train/loop.ts';
import type { Split } from '../train/splits.ts';
import type { Size, Speeds } from './costs.ts';
import type { TaskTypes } from './description.ts';
import type { Job } from './job.ts';
import type { ModelFiles, ModelSummary, PredictOptions } from './types.ts';

export interface Task<Own extends TaskTypes, OwnPlan extends Plan = Plan> {
  /** Checks and splits the documents. It is quick, so that bad input fails before a model loads. */
  plan(documents: readonly Document[], options: Own['options']): OwnPlan | Promise<OwnPlan>;
  /** The encoder's seconds in a run, for the estimate on Train. Null if it cannot tell. */
  seconds?(
    documents: readonly Document[],
    options: Own['options'],
    shape: Size,
    speeds: Speeds,
  ): number | null;
  /**
   * Everything before the adapter trains.
   * @param encoder Absent for a method with no base model.
   * @param others The checkpoints of the description's `otherBases`, where those options are set.
   */
  begin(
    plan: OwnPlan,
    options: Own['options'],
    encoder: Encoder | undefined,
    job: Job,
    others: readonly Checkpoint[],
  ): Promise<Fit<Own>>;
  /** The options less any that quote the notes, which a saved model must not. */
  savedOptions?(options: Own['options']): Own['options'];
  /** Rebuilds a predictor from the files that its `save` gave. */
  restore(
    files: ModelFiles,
    saved: Saved,
    options: Own['options'],
    encoder: Encoder | undefined,
    others: readonly Checkpoint[],
  ): Promise<Predictor<Own>>;
}

export interface Saved extends Pick<ModelSummary, 'labels' | 'multiLabel'> {
  readonly formatVersion: number;
}

export interface Plan extends Split {
  /** The names of what the model gives: classes, types of span or features. There may be none. */
  readonly labels: readonly string[];
  readonly multiLabel?: boolean;
}

/** A run in progress. */
export interface Fit<Own extends TaskTypes = TaskTypes> {
  /** How to train the adapter, if there is one. */
  readonly training?: Training;
  /**
   * How many parameters are fitted outside `training`. The default is none or, with no training,
   * those of a linear head.
   */
  readonly headSize?: number;
  /** Everything after the adapter has trained. */
  finish(): Promise<Fitted<Own>>;
  /** Frees what the run holds on the device, once its predictor has been scored and saved. */
  dispose?(): void;
}

export interface Fitted<Own extends TaskTypes> {
  readonly predictor: Predictor<Own>;
  readonly findings: Own['findings'];
  /** The model's labels, where they are not known until its base model has loaded. */
  readonly labels?: readonly string[];
  /** Added to the plan's. */
  readonly warnings?: readonly string[];
}

export interface Training<Example = unknown> extends Objective<Example> {
  readonly steps: number;
  /** A step's share of the work that the task told its job to expect. */
  readonly stepWork: number;
  dispose(): void;
}

export interface Predictor<Own extends TaskTypes = TaskTypes> {
  /** One for each document, in order. */
  predict(
    documents: readonly Document[],
    job: Job,
    options?: PredictOptions,
  ): Promise<Own['prediction'][]>;
  /** It is given only labelled documents. */
  evaluate(documents: readonly Document[], job: Job): Promise<Scored<Own>>;
  /** Numbers, in vectors of about unit length, that change if any part of the model does. */
  signature(text: string): Promise<number[]>;
  /** Whatever is not in the adapter. */
  save(): ModelFiles | Promise<ModelFiles>;
  /** Frees what a restored predictor holds on the device, beyond the adapter. */
  dispose?(): void;
}

export interface Scored<Own extends TaskTypes> {
  readonly scores: Own['scores'];
  readonly readings: Own['reading'][];
}
