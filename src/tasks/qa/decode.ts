/** From logits to answers. Safe to import without TensorFlow.js. */
import type { CodePoints } from '../../data/annotations/offsets.ts';
import type { Range } from '../../data/annotations/types.ts';

export interface Answer extends Range {
  readonly text: string;
  /** The probability of its start times that of its end, within its passage. */
  readonly score: number;
}

export interface Candidate extends Answer {
  /** The sum of its start and end logits. */
  readonly strength: number;
  /** How far that is above its passage's logits for "no answer". */
  readonly margin: number;
}

export type TokenSpan = Omit<Candidate, 'text'>;

/**
 * The strongest span of at most `longest` tokens. Each array has a start and an end logit for a row.
 * @param empty The row that stands for "no answer"
 */
export function bestSpan(logits: Float32Array, empty: Float32Array, longest: number): TokenSpan {
  const length = logits.length / 2;
  let [start, end, strength] = [0, 1, -Infinity];
  for (let first = 0; first < length; first++) {
    for (let last = first; last < Math.min(length, first + longest); last++) {
      const sum = logits[2 * first] + logits[2 * last + 1];
      if (sum > strength) [start, end, strength] = [first, last + 1, sum];
    }
  }
  const logTotal = (side: number): number => {
    const all = [empty[side], ...logits.filter((_, i) => i % 2 === side)];
    const most = Math.max(...all);
    return most + Math.log(all.reduce((sum, logit) => sum + Math.exp(logit - most), 0));
  };
  const score = Math.exp(strength - logTotal(0) - logTotal(1));
  return { start, end, score, strength, margin: strength - empty[0] - empty[1] };
}

/** Two characters of one word. In the scripts that have no spaces, any token's edge may end one. */
const JOINED =
  /^(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}]){2}$/u;
/** Characters past which a run of letters is no word, and an answer may end inside it. */
const LONGEST_WORD = 50;

/** The characters of a span of tokens, without spaces at its ends, and widened to whole words. */
export function wholeWords(text: CodePoints, offsets: Int32Array, tokens: Range): Range {
  let [start, end] = [offsets[2 * tokens.start], offsets[2 * tokens.end - 1]];
  const isSpace = (at: number): boolean => text.slice(at, at + 1).trim() === '';
  while (start < end && isSpace(start)) start++;
  while (start < end && isSpace(end - 1)) end--;
  const edge = (from: number, step: number): number => {
    for (let at = from; Math.abs(at - from) < LONGEST_WORD; at += step) {
      if (at === 0 || at === text.length || !JOINED.test(text.slice(at - 1, at + 1))) return at;
    }
    return from;
  };
  return { start: edge(start, -1), end: edge(end, 1) };
}

/** Strongest first. Of those that overlapping passages found twice, the stronger stays. */
export function merged(candidates: readonly Candidate[]): Candidate[] {
  const byPlace = new Map<string, Candidate>();
  for (const candidate of candidates.toSorted((a, b) => b.strength - a.strength)) {
    const place = `${candidate.start}-${candidate.end}`;
    if (!byPlace.has(place)) byPlace.set(place, candidate);
  }
  return [...byPlace.values()];
}

/** How one answer is chosen from a note's candidates. */
export interface Rule {
  /** A margin compares passages fairly only in a model that has learned where there is no answer. */
  readonly rankBy: 'strength' | 'margin';
  /** A candidate counts only if its margin is over this. With null, any does. */
  readonly leastMargin: number | null;
}

/** Each candidate faces its own passage's "no answer", so that the note's length does not move the bar. */
export function chooseAnswer(
  candidates: readonly Candidate[],
  { rankBy, leastMargin }: Rule,
): Answer | null {
  const best = candidates
    .filter(({ margin }) => leastMargin === null || margin > leastMargin)
    .sort((a, b) => b[rankBy] - a[rankBy])
    .at(0);
  return best ? { start: best.start, end: best.end, text: best.text, score: best.score } : null;
}
