import type { Details } from '../../data/annotations/types.ts';
import type { LabelledRange, SpanScores } from '../../train/span-scores.ts';
import type { TaskTypes } from '../description.ts';
import type { RelationOptions } from './options.ts';

export interface Mention extends LabelledRange, Pick<Details, 'attributes'> {
  /** It stands for an event, whose arguments are the spans that its links lead to. */
  readonly trigger?: true;
}

/** `from` and `to` index the spans. From a trigger, `label` is the argument's role. */
export interface Link {
  readonly from: number;
  readonly to: number;
  readonly label: string;
}

/** Events and relations in one shape. Spans may nest and overlap, and count code points. */
export interface Graph<Extra = unknown> {
  readonly spans: readonly (Mention & Extra)[];
  readonly relations: readonly (Link & Extra)[];
}

/** Scores are from 0 to 1. */
export type Found = Graph<{ readonly score: number }>;

export interface RelationPrediction extends Found {
  readonly id: string;
  /** In the order of the text, except that a marked pair keeps its own. */
  readonly spans: readonly (Found['spans'][number] & { readonly text: string })[];
  /** From a model of events: the columns that its arguments and values take in a table. */
  readonly columns?: readonly string[];
  /** From a model of marked pairs, whose spans were given. */
  readonly isPair?: true;
}

export interface GraphScores {
  /** Of the triggers, or of all spans where there are no events. A marked pair's are given. */
  readonly concepts?: SpanScores;
  /** End to end: a link's label, both its spans and, in an event, the argument's values. */
  readonly links: SpanScores;
}

export interface RelationScores {
  readonly kind: 'events' | 'relations' | 'pairs';
  readonly model: GraphScores;
  /** The dictionary's or, for marked pairs, that of word counts. */
  readonly baseline?: GraphScores;
  /** A run has every marked phrase, and a saved model only those that patients share. */
  readonly dictionary?: 'whole' | 'saved';
}

export interface RelationEvaluation
  extends
    Pick<SpanScores, 'n' | 'microF1' | 'macroF1' | 'perLabel'>,
    GraphScores,
    Omit<RelationScores, 'model'> {
  readonly conceptF1?: number;
}

export interface RelationReading {
  readonly id: string;
  readonly truth: Graph;
  readonly predicted: Found;
}

export interface RelationTypes extends TaskTypes {
  readonly options: RelationOptions;
  readonly prediction: RelationPrediction;
  readonly scores: RelationScores;
  readonly evaluation: RelationEvaluation;
  readonly reading: RelationReading;
}
