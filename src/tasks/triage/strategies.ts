/** The three ways to read a history. They share one model, and differ in what it is shown. */
import { splitNotes, type History } from '../../data/history.ts';
import { UserError } from '../../errors.ts';
import type { Tokenizer } from '../../text/tokenizer.ts';
import { argmax, softmax } from '../../train/logistic-math.ts';
import { CHARACTERS_PER_TOKEN, roughTokens } from '../classify/budget.ts';
import { windowOf, type TriageOptions } from './options.ts';

/** A stretch of a history's text that is encoded by itself. `start` counts code points. */
export interface Stretch {
  readonly text: string;
  readonly start: number;
}

/** What the model gives one answer for. */
export interface View {
  readonly text: string;
  readonly stretches: readonly Stretch[];
}

export interface Strategy {
  views(history: History): View[];
  /** A history's logits, from those of its views. */
  combine(logits: readonly Float32Array[]): Float32Array;
}

export function strategyFor(options: TriageOptions, tokenizer: Tokenizer | undefined): Strategy {
  const only = ([logits]: readonly Float32Array[]): Float32Array => logits;
  const alone = (stretch: Stretch): View => ({ text: stretch.text, stretches: [stretch] });
  switch (options.strategy) {
    case 'segment':
      return {
        views: (history) => [{ text: history.text, stretches: checkedNotes(history) }],
        combine: only,
      };
    case 'concatenate':
      return {
        views: ({ text }) => [alone({ text: cut(text, windowOf(options), tokenizer), start: 0 })],
        combine: only,
      };
    case 'vote':
      return { views: (history) => checkedNotes(history).map(alone), combine: vote };
  }
}

/** Each note has a vote. Their mean probabilities add up to one more, so they only break ties. */
function vote(logits: readonly Float32Array[]): Float32Array {
  const votes = new Float32Array(logits[0].length).fill(1e-6);
  for (const own of logits) {
    votes[argmax(own)]++;
    softmax(own).forEach((probability, label) => (votes[label] += probability / logits.length));
  }
  return votes.map(Math.log);
}

/** The baseline method has no tokenizer, so it estimates. */
export function countTokens(text: string, tokenizer: Tokenizer | undefined): number {
  return tokenizer?.encode(text).ids.length ?? roughTokens({ text });
}

function cut(text: string, tokens: number, tokenizer: Tokenizer | undefined): string {
  const end = tokenizer
    ? tokenizer.encode(text).offsets.at(2 * tokens)
    : Math.floor(tokens * CHARACTERS_PER_TOKEN);
  return end === undefined ? text : [...text.slice(0, 2 * end)].slice(0, end).join('');
}

/** Text outside the notes would be dropped unseen, and text in two of them read twice. */
export function checkedNotes(history: History): ReturnType<typeof splitNotes> {
  const notes = splitNotes(history);
  const solid = (text: string): string => text.replace(/\s+/g, '');
  if (history.notes && solid(notes.map(({ text }) => text).join('')) !== solid(history.text)) {
    throw new UserError(
      `The notes of history ${history.id} do not cover its text in order; build it with joinNotes.`,
    );
  }
  return notes;
}
