import { expect, test } from 'vitest';
import { Random } from '../../random.ts';
import { softmax } from '../../train/logistic-math.ts';
import { agreed } from './agreement.ts';
import { countTags, likelySpans, tagsOf } from './tags.ts';
import { splitWords } from './words.ts';

const LABELS = ['a', 'b'];
const keyOf = ({ start, end, label }) => `${start} ${end} ${label}`;

/** Every way to mark the words from `start` on. */
function* markings(start: number, words: number) {
  if (start === words) return yield [];
  yield* markings(start + 1, words);
  for (let end = start + 1; end <= words; end++) {
    for (const label of LABELS) {
      for (const rest of markings(end, words)) yield [{ start, end, label }, ...rest];
    }
  }
}

test("a span's score is its share of all valid tag sequences", () => {
  const random = new Random(0);
  for (const words of [1, 2, 5, 5, 5]) {
    const logits = () =>
      Float32Array.from({ length: countTags(LABELS) }, () => 6 * random.uniform());
    const rows = Array.from({ length: words }, () => softmax(logits()));
    const sums = new Map<string, number>();
    let total = 0;
    for (const spans of markings(0, words)) {
      const p = tagsOf(words, spans, LABELS).reduce((all, tag, i) => all * rows[i][tag], 1);
      total += p;
      for (const key of spans.map(keyOf)) sums.set(key, (sums.get(key) ?? 0) + p);
    }
    const likely = [...sums].filter(([, sum]) => sum / total >= 0.02);
    expect(new Map(likelySpans(rows, LABELS).map((span) => [keyOf(span), span.score]))).toEqual(
      new Map(likely.map(([key, sum]) => [key, expect.closeTo(sum / total, 5)])),
    );
  }
});

test('a long run of certain but invalid tags still decodes', () => {
  const certain = (tag: number) => Array.from({ length: 9 }, (_, i) => Number(i === tag));
  const [inside, single] = [2, 8];
  const rows = Array.from({ length: 3000 }, (_, i) =>
    certain(i % 3 === 2 ? single : i % 3 ? 0 : inside),
  );
  const sure = likelySpans(rows, LABELS).filter(({ score }) => score > 0.99);
  expect(sure).toHaveLength(1000);
});

function scoresAfter(text: string, spans: [number, number, number][]) {
  const given = spans.map(([start, end, score]) => ({ start, end, score, label: 'a' }));
  const all = agreed(splitWords(text), given);
  return (start: number, end: number) =>
    all.find((span) => span.start === start && span.end === end)?.score ?? 0;
}

test('mentions of a phrase move towards each other, unless they are part of a longer span', () => {
  const at = scoresAfter('Pain pain pain chest pain ALL all', [
    [0, 1, 1],
    [1, 2, 1],
    [3, 5, 1],
    [5, 6, 1],
  ]);
  expect(at(0, 1)).toBeLessThan(1);
  expect(at(2, 3)).toBeGreaterThan(0.3);
  expect([at(3, 5), at(4, 5), at(5, 6), at(6, 7)]).toEqual(
    [1, 0, 1, 0].map((p) => expect.closeTo(p)),
  );
});

test('an abbreviation follows the words that define it', () => {
  const at = scoresAfter('atrial fibrillation (AF) at Royal Infirmary (RI) AF (XY)', [
    [0, 2, 1],
    [9, 10, 0.6],
    [13, 14, 0.6],
  ]);
  expect(Math.min(at(3, 4), at(11, 12))).toBeGreaterThan(0.4);
  expect(at(9, 10)).toBeLessThan(0.4);
  expect(at(13, 14)).toBeCloseTo(0.6);
});
