/** Spans as a tag for each word, and back. A word is outside, or begins, continues, ends or is a span. */
import type { LabelledRange } from '../../train/span-scores.ts';
import type { ScoredSpan } from './types.ts';

export const OUTSIDE = 0;
const [BEGIN, INSIDE, END, SINGLE] = [1, 2, 3, 4];
const TAGS_A_LABEL = 4;

/** Less likely spans are not listed. */
const LEAST_SCORE = 0.02;
/** Keeps some valid sequence possible, however sure the model is of an invalid one. */
const FLOOR = 1e-9;

export function countTags(labels: readonly string[]): number {
  return 1 + TAGS_A_LABEL * labels.length;
}

/** @param spans They count words, and do not overlap. */
export function tagsOf(
  words: number,
  spans: readonly LabelledRange[],
  labels: readonly string[],
): Int32Array {
  const tags = new Int32Array(words);
  for (const { start, end, label } of spans) {
    if (start >= end) continue;
    const base = TAGS_A_LABEL * labels.indexOf(label);
    tags.fill(base + INSIDE, start, end);
    tags[start] = base + BEGIN;
    tags[end - 1] = base + (end - start > 1 ? END : SINGLE);
  }
  return tags;
}

/**
 * Every span that is at all likely, with its probability among the valid tag sequences: those in
 * which each span that begins also ends, under one label. This is the forward-backward algorithm.
 */
export function likelySpans(
  tags: readonly ArrayLike<number>[],
  labels: readonly string[],
): ScoredSpan[] {
  const n = tags.length;
  const p = (word: number, label: number, tag: number): number =>
    tags[word][TAGS_A_LABEL * label + tag] + FLOOR;

  // Forward. At each gap between words, `closed` is the share of sequences with no span open there.
  const closed = new Float64Array(n + 1).fill(1);
  const scales = new Float64Array(n);
  const open = new Float64Array(labels.length);
  for (let word = 0; word < n; word++) {
    const before = closed[word];
    let after = before * p(word, 0, OUTSIDE);
    let opened = 0;
    for (let label = 0; label < open.length; label++) {
      after += before * p(word, label, SINGLE) + open[label] * p(word, label, END);
      open[label] = before * p(word, label, BEGIN) + open[label] * p(word, label, INSIDE);
      opened += open[label];
    }
    scales[word] = after + opened;
    closed[word + 1] = after / scales[word];
    for (let label = 0; label < open.length; label++) open[label] /= scales[word];
  }

  // Backward. `rest` weighs all that can follow a gap where no span is open, and `open` where one is.
  const rest = new Float64Array(n + 1);
  rest[n] = 1 / closed[n];
  open.fill(0);
  const spans: ScoredSpan[] = [];
  for (let start = n - 1; start >= 0; start--) {
    const weight = (word: number, label: number, tag: number): number =>
      p(word, label, tag) / scales[word];
    rest[start] = weight(start, 0, OUTSIDE) * rest[start + 1];
    for (let label = 0; label < open.length; label++) {
      const alone = weight(start, label, SINGLE) * rest[start + 1];
      const longer = weight(start, label, BEGIN) * open[label];
      rest[start] += alone + longer;
      open[label] =
        weight(start, label, END) * rest[start + 1] + weight(start, label, INSIDE) * open[label];

      const add = (end: number, score: number): void => {
        if (score < LEAST_SCORE) return;
        spans.push({ start, end, label: labels[label], score: Math.min(1, score) });
      };
      add(start + 1, closed[start] * alone);
      let path = closed[start] * weight(start, label, BEGIN);
      let unspent = closed[start] * longer;
      for (let last = start + 1; last < n && unspent >= LEAST_SCORE; last++) {
        const score = path * weight(last, label, END) * rest[last + 1];
        add(last + 1, score);
        unspent -= score;
        path *= weight(last, label, INSIDE);
      }
    }
  }
  return spans;
}
