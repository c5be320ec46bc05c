/** Cuts a note into segments, and draws the few of a long history that a training step reads. */
import { longestWindow, type Encoder, type Window } from '../../model/encoder.ts';
import type { Random } from '../../random.ts';
import { findWords, type Word } from '../classify/words.ts';

export interface Segment {
  readonly ids: Window;
  /** What each token's attention score starts from. */
  readonly prior: Float32Array;
  /** Each token's word, by its number in the note. Punctuation goes with the word before it. */
  readonly wordOf: Int32Array;
}

/** The prior of each of a note's words. */
export type Salience = (words: readonly string[]) => Float32Array;

/** A segment may be this much shorter than the longest, to end with a sentence or a word. */
const SLACK = 1 / 3;
/** The share of the draws that is spread evenly, so that the prior hides nothing from training. */
const EVEN_SHARE = 0.2;

export function startsSentence({ gap }: Word): boolean {
  return /[.!?]\s|[\n。]/.test(gap);
}

/** Every token of the note, in order, in segments of at most `size`. An empty note has one. */
export function cutSegments(
  encoder: Encoder,
  text: string,
  size: number,
  salience: Salience,
): Segment[] {
  const { ids, offsets } = encoder.checkpoint.tokenizer.encode(text);
  const words = findWords(text);
  const byWord = salience(words.map(({ plain }) => plain));
  const prior = new Float32Array(ids.length);
  const wordOf = new Int32Array(ids.length);
  for (let token = 0, word = 0; token < ids.length; token++) {
    while (word + 1 < words.length && words[word + 1].start < offsets[2 * token + 1]) word++;
    wordOf[token] = word;
    const own = words.at(word);
    if (own && own.start < offsets[2 * token + 1] && offsets[2 * token] < own.end) {
      prior[token] = byWord[word];
    }
  }
  const breakBefore = (token: number): number =>
    wordOf[token] === wordOf[token - 1] ? 0 : startsSentence(words[wordOf[token]]) ? 2 : 1;

  const longest = Math.min(size, longestWindow(encoder));
  const segments: Segment[] = [];
  for (let start = 0, end; start < ids.length || segments.length === 0; start = end) {
    end = Math.min(start + longest, ids.length);
    for (let at = end - 1; end < ids.length && at > start + (1 - SLACK) * longest; at--) {
      if (breakBefore(at) > breakBefore(end)) end = at;
    }
    segments.push({
      ids: ids.subarray(start, end),
      prior: prior.subarray(start, end),
      wordOf: wordOf.subarray(start, end),
    });
  }
  return segments;
}

export function tokensOf(segments: readonly Segment[]): number {
  return segments.reduce((sum, { ids }) => sum + ids.length, 0);
}

/** A segment that stands for `weight` like it. */
export interface Drawn extends Segment {
  readonly weight: number;
}

/**
 * About `tokens` of a history, by priority sampling: segments that hold much of the prior's attention
 * always, and others by chance, weighted so that sums over the draw estimate sums over them all.
 * Without `random` it takes those that hold the most, unweighted.
 */
export function drawSegments(
  segments: readonly Segment[],
  tokens: number,
  random?: Random,
): Drawn[] {
  const all = tokensOf(segments);
  if (all <= tokens) return segments.map((segment) => ({ ...segment, weight: 1 }));
  const masses = segments.map(({ prior }) => prior.reduce((sum, own) => sum + Math.exp(own), 0));
  const total = masses.reduce((a, b) => a + b, 0);
  const shares = masses.map(
    (mass) => ((1 - EVEN_SHARE) * mass) / total + EVEN_SHARE / segments.length,
  );
  const priorities = shares.map((share) => share / (1 - (random?.uniform() ?? 0)));
  const order = [...segments.keys()].sort((a, b) => priorities[b] - priorities[a]);
  const count = Math.max(1, Math.floor((tokens * segments.length) / all));
  const threshold = random && count < order.length ? priorities[order[count]] : 0;
  return order
    .slice(0, count)
    .map((i) => ({ ...segments[i], weight: Math.max(1, threshold / shares[i]) }));
}
