/**
 * What the model reads: a passage, then its answer. An answer that outgrows its page carries on after
 * a fresh copy of the passage, so none is cut short.
 */
import type { Encoder } from '../../../model/encoder.ts';
import { longestWindow } from '../../../model/sequence.ts';
import { idsOf, type Note, type Passage } from '../../concepts/passages.ts';
import { BOUNDARY, type Choice, type Step } from './grammar.ts';

/** A page has room for an answer of this many tokens, and twice those of its passage. */
const LEAST_ANSWER = 64;
/** The tokens around a passage. */
const FRAME = 2;
/** A longer word is copied as its first tokens, so that any word fits a page. */
const WORD_TOKENS = 8;

export interface Page {
  readonly passage: Passage;
  /** Up to the last step's choice, which is not read. */
  readonly ids: Int32Array;
  /** Each with the index of the id that it follows. */
  readonly steps: readonly (Step & { readonly after: number })[];
}

/** The most tokens of a passage: half of the model's positions are kept for the answer. */
export function passageSize(encoder: Encoder, window: number): number {
  return Math.min(window, Math.floor(longestWindow(encoder) / 2) - FRAME);
}

/** A decoder's first state is unlike all others, so it is never that of a word. */
export function openingOf({ checkpoint: { tokenizer } }: Encoder): number {
  return tokenizer.opening.at(0) ?? tokenizer.end ?? 0;
}

export function promptOf(encoder: Encoder, passage: Passage): Int32Array {
  return Int32Array.of(openingOf(encoder), ...idsOf(passage), BOUNDARY);
}

/** The index of a word's last token among the ids of a prompt. */
export function placeInPrompt({ note, tokens }: Passage, word: number): number {
  return Math.min(note.tokenEnds[word], tokens.end) - tokens.start;
}

/** The most ids of a page that starts with this prompt. */
export function pageSize(encoder: Encoder, prompt: Int32Array): number {
  return Math.min(longestWindow(encoder), 3 * prompt.length + LEAST_ANSWER);
}

export function idsOfChoice({ ids, tokenStarts, tokenEnds }: Note, choice: Choice): Int32Array {
  if (choice < 0) return Int32Array.of(choice);
  return ids.subarray(tokenStarts[choice], tokenEnds[choice]).subarray(0, WORD_TOKENS);
}

/** The pages on which generation would take these steps. */
export function pagesOf(encoder: Encoder, passage: Passage, all: readonly Step[]): Page[] {
  const prompt = promptOf(encoder, passage);
  const size = pageSize(encoder, prompt);
  const pages: Page[] = [];
  let [ids, steps] = [[...prompt], [] as Page['steps'][number][]];
  for (const step of all) {
    steps.push({ ...step, after: ids.length - 1 });
    const own = idsOfChoice(passage.note, step.chosen);
    if (step.chosen !== BOUNDARY && ids.length + own.length <= size) ids.push(...own);
    else {
      pages.push({ passage, ids: Int32Array.from(ids), steps });
      [ids, steps] = [[...prompt], []];
    }
  }
  return pages;
}
