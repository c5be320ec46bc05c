import type { Context } from '../../context/context.ts';
import type { LabelledRange, SpanScores } from '../../train/span-scores.ts';
import type { TaskTypes } from '../description.ts';
import type { ConceptOptions } from './options.ts';

export interface ScoredSpan extends LabelledRange {
  /** From 0 to 1: how likely it is that this is a span, with these ends and this label. */
  readonly score: number;
}

/** The lexicon's concept that a span stands for. */
export interface Link {
  readonly code: string;
  /** The concept's name. */
  readonly term: string;
  /** 1 if the lexicon has the span's words, and otherwise their similarity to its nearest term. */
  readonly linkScore: number;
}

export interface FoundConcept extends ScoredSpan, Context, Partial<Link> {
  readonly text: string;
}

export interface ConceptPrediction {
  readonly id: string;
  /** In the order of the text. They never overlap. */
  readonly spans: readonly FoundConcept[];
}

export interface ConceptScores {
  readonly model: SpanScores;
  /** The dictionary's. A checkpoint that runs as it is has none. */
  readonly baseline?: SpanScores;
  /** Which that was: a run has every marked phrase, and a saved model only those that patients share. */
  readonly dictionary?: 'whole' | 'saved';
}

export interface ConceptReading {
  readonly id: string;
  /** As scored, which is after the label map. */
  readonly truth: readonly LabelledRange[];
  readonly predicted: readonly ScoredSpan[];
}

export interface ConceptTypes extends TaskTypes {
  readonly options: ConceptOptions;
  readonly prediction: ConceptPrediction;
  readonly scores: ConceptScores;
  readonly evaluation: SpanScores & Omit<ConceptScores, 'model'>;
  readonly reading: ConceptReading;
}
