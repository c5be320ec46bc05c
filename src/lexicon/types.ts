import type { Context } from '../context/flags.ts';

export const CATEGORIES = ['problem', 'treatment', 'test'] as const;

/** One entry of a lexicon. */
export interface Concept {
  code: string;
  name: string;
  /** One of `CATEGORIES`, or whatever the user's lexicon calls it. */
  label: string;
  /** The phrases to look for. The name is the first, unless it is too ordinary a word to be one. */
  terms: string[];
}

/** Where a note mentions a concept. */
export interface Match extends Omit<Concept, 'terms'> {
  /** In code points, the end exclusive. */
  start: number;
  end: number;
  text: string;
  /** 1, less the share of its characters that had to be corrected. */
  score: number;
}

export type ConceptSpan = Match & Context;
