/** One long note's spans must not each be compared with all the others. These tests count the looks. */
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pairSpans } from '../train/span-scores.ts';
import { matchOf } from './qa/match.ts';
import { learnHabits } from './relations/extract/habits.ts';
import { nearestAmong } from './relations/nearest.ts';
import { learnSchema } from './relations/schema.ts';
import { scoreGraphs } from './relations/scores.ts';

const SPANS = 2000;
/** Comparing each with all would take ten times as many, or more. */
const MOST_LOOKS = 200 * SPANS;

/** Two lists of spans in which each touches just its fellow, and the times that an end was read. */
function watchedSpans() {
  const looks = { count: 0 };
  const [truth, predicted] = [0, 1].map((shift) =>
    Array.from({ length: SPANS }, (_, i) => ({
      start: 40 * i + shift,
      get end() {
        looks.count++;
        return 40 * i + 5;
      },
      label: 'drug',
    })),
  );
  return { truth, predicted, looks };
}

test('spans are paired, even beside one that covers the note', () => {
  const { truth, predicted, looks } = watchedSpans();
  const others = predicted.map((span) => Object.assign(span, { label: 'dose' }));
  const whole = { start: 0, end: 40 * SPANS, label: 'section' };
  expect(pairSpans([whole, ...truth], others).missed).toHaveLength(SPANS + 1);
  expect(looks.count).toBeLessThan(MOST_LOOKS);
});

test('links are paired', () => {
  const { truth, predicted, looks } = watchedSpans();
  const relations = truth.slice(1).map((_, i) => ({ from: i, to: i + 1, label: 'then' }));
  const note = {
    truth: { spans: truth, relations },
    predicted: { spans: predicted, relations: relations.toReversed() },
  };
  const { links } = scoreGraphs([note], learnSchema([note.truth], 'relations'));
  expect([links.strict.f1, links.overlap.f1]).toEqual([0, 1]);
  expect(looks.count).toBeLessThan(MOST_LOOKS);
});

test('nesting is found', () => {
  const { truth, predicted, looks } = watchedSpans();
  const lesson = { note: undefined, spans: [...truth, ...predicted], relations: [] };
  expect(learnHabits([lesson], { prefixes: [], suffixes: [] }).nesting).toEqual(['drug']);
  expect(looks.count).toBeLessThan(MOST_LOOKS);
});

test('each span of one sentence finds its nearest', () => {
  const { truth, looks } = watchedSpans();
  const all = [...truth.keys()];
  expect(all.map(nearestAmong(truth, all))).toEqual([1, ...all.slice(0, -1)]);
  expect(looks.count).toBeLessThan(MOST_LOOKS);
});

test('the nearest span is the first of those with the least gap', () => {
  const range = fc
    .tuple(fc.nat(30), fc.nat(12))
    .map(([start, n]) => ({ start, end: start + n + 1 }));
  fc.assert(
    fc.property(fc.array(range, { minLength: 1 }), (given) => {
      const spans = given.toSorted((a, b) => a.start - b.start);
      const others = [...spans.keys()].filter((at) => at % 3 > 0);
      for (const [own, { start, end }] of spans.entries()) {
        const gap = (at: number) => Math.max(spans[at].start - end, start - spans[at].end);
        const ranked = others.filter((at) => at !== own).sort((a, b) => gap(a) - gap(b));
        expect(nearestAmong(spans, others)(own)).toBe(ranked.at(0));
      }
    }),
  );
});

test('a long answer is read once, however many right ones there are', () => {
  const words = Array.from({ length: SPANS }, (_, i) => `w${i}`);
  const get = vi.spyOn(Map.prototype, 'get');
  onTestFinished(() => get.mockRestore());
  const { f1 } = matchOf(words.join(' '), words.slice(0, 100));
  expect(get.mock.calls.length).toBeLessThan(10 * SPANS);
  expect(f1).toBe(2 / (SPANS + 1));
});
