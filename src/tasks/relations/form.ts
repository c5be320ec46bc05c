/** A way to find relations. The task plans, scores and saves; a form trains and finds. */
import type { Document } from '../../data/document.ts';
import type { Encoder } from '../../model/encoder.ts';
import type { Job } from '../job.ts';
import type { Fit, Plan, Predictor } from '../task.ts';
import type { ModelFiles } from '../types.ts';
import type { RelationOptions } from './options.ts';
import type { Schema } from './schema.ts';
import type { Found, Graph } from './types.ts';

/** Its documents are as given: `graphOf` has what each teaches. */
export interface RelationPlan extends Plan {
  readonly schema: Schema;
}

/** `encoder` is absent for the baseline. */
export interface Form<Base = Encoder> {
  begin(plan: RelationPlan, options: RelationOptions, encoder: Base, job: Job): Promise<FormFit>;
  restore(
    files: ModelFiles,
    schema: Schema,
    options: RelationOptions,
    encoder: Base,
  ): Promise<Finder>;
}

export interface FormFit extends Pick<Fit, 'training' | 'headSize' | 'dispose'> {
  finish(): Promise<{ readonly finder: Finder; readonly warnings?: readonly string[] }>;
}

/** One for each document, in order. The task marks the triggers, and sorts and quotes the spans. */
export type Find = (documents: readonly Document[], job: Job) => Promise<Found[]>;

export interface Finder extends Pick<Predictor, 'signature' | 'save' | 'dispose'> {
  readonly find: Find;
  /** What it is scored beside, if not the task's dictionary. */
  readonly baseline?: Find;
  /** Which documents it is scored on, and against what. The default is all, against their graphs. */
  cases?(documents: readonly Document[]): { document: Document; truth: Graph }[];
}
