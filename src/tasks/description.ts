/**
 * What a task says of itself, for the card, the command line, sweeps and the app. A description is
 * loaded at start-up, so it imports neither TensorFlow.js nor the modules that list the tasks.
 */
import type { z } from 'zod';
import type { Annotations } from '../data/annotations/types.ts';
import type { Document } from '../data/document.ts';
import type { Interval } from '../train/metrics.ts';
import type { TrainingOptions } from '../train/options.ts';
import type { Summary } from './types.ts';

/** The types that differ from task to task. All but the options are plain data. */
export interface TaskTypes {
  /** With their defaults filled in. */
  readonly options: TrainingOptions;
  /** The answer for one document. */
  readonly prediction: { readonly id: string };
  /** Saved in the model, so they hold nothing of any note. */
  readonly scores: object;
  /** The scores as `evaluate --json` prints them. */
  readonly evaluation: { readonly n: number; readonly perLabel?: object };
  /** How one scored document fared. It stays in the project, and is never in a saved model. */
  readonly reading: { readonly id: string };
  /** Whatever else a run learns about single notes, kept like the readings. */
  readonly findings: object;
}

export type OptionsSchema<Options> = z.ZodType<Options> & z.ZodObject;

/** A paragraph, or a table with its titles first. Whoever shows it escapes it. */
export type Block = string | readonly (readonly string[])[];

export interface Section {
  readonly title: string;
  readonly blocks: readonly Block[];
}

export type Row = Record<string, unknown>;

/** From 0 to 1, with its 95% interval. */
export interface Score extends Interval {
  readonly value: number;
}

export interface Description<Own extends TaskTypes> {
  /** Extends `trainingOptions`. Flags, form fields and the reference page come from it. */
  readonly options: OptionsSchema<Own['options']>;
  /** The options that may change when a saved model is loaded. Its signature must not read them. */
  readonly adjustable?: readonly string[];
  /** Of those, the ones that bear only on scoring. */
  readonly forScoring?: readonly string[];
  /** The options that name base models besides `model`. */
  readonly otherBases?: readonly string[];
  /** The files that it saves besides the usual ones. */
  readonly files?: readonly string[];

  /** Whether it learns from a table's label column. If not, that column is one more in `metadata`. */
  readonly labelColumn: boolean;
  /** Whether it does so all the same in a table of marked pairs. */
  readonly pairLabel?: boolean;
  /** Whether some runs need no documents at all. Its `plan` refuses those that do. */
  readonly withoutData?: boolean;
  /** Matches the `architectures` of checkpoints that it runs as they are, with 0 shots and no data. */
  readonly runsAsItIs?: RegExp;
  /** Whether a document can be learned from or scored on. */
  isLabelled(document: Document, options: Own['options']): boolean;

  /** Checks saved scores, which screens show as they stand. */
  readonly scores: z.ZodType<Own['scores']>;
  /** The one score by which runs are compared. Its title can start a sentence. */
  readonly headline: {
    readonly title: string;
    of(scores: Own['scores']): { readonly model: Score; readonly baseline?: Score };
  };
  /** Scores to show before the headline where runs are compared at length, by their titles. */
  otherScores?(scores: Own['scores']): Record<string, Score>;
  evaluation(scores: Own['scores']): Own['evaluation'];
  /** @param noun What was scored, in the singular, as in "held-out note". */
  scoresText(scores: Own['scores'], summary: Summary<Own>, noun: string): Block[];
  card(summary: Summary<Own>): Card;
  /** Checks the findings in a project file. */
  readonly findings: z.ZodType<Own['findings'] & { readonly test: readonly Own['reading'][] }>;
  /** Stand in for findings that were not kept. */
  readonly noFindings: Own['findings'];

  /** Whether its predictions can come with evidence. */
  readonly explains?: boolean;
  /** A document's lines of JSON Lines. The default is one: the prediction as it is. */
  records?(prediction: Own['prediction'], document: Document): Row[];
  /** Its rows of a CSV file or a workbook, all with the same keys. The default is its records. */
  rows?(prediction: Own['prediction']): Row[];
  /** A few words, for a list of answered notes. */
  gist?(prediction: Own['prediction']): string;
  /** What it marks in its document, for brat. */
  marks?(prediction: Own['prediction']): Annotations;
}

/** A task's part of the model card. */
export interface Card {
  /** Names and values, for the top of the first table. */
  readonly facts: readonly (readonly [string, string])[];
  /** The default is `scoresText`. */
  readonly scores?: readonly Block[];
  /** Markdown, like `contents`: what the model cannot do. */
  readonly limits: string;
  /** What its files hold of the notes. */
  readonly contents: string;
}
