import { expect, test } from 'vitest';
import { errorsOf } from './errors.ts';

const span = (start: number, end: number, label = 'a') => ({ start, end, label, score: 1 });

test('gives each span that differs one kind of error', () => {
  const { right, errors } = errorsOf({
    truth: [span(0, 2), span(3, 6), span(7, 9), span(10, 12), span(10, 12, 'c'), span(13, 16)],
    predicted: [span(0, 2), span(4, 6), span(10, 12, 'b'), span(14, 16, 'b'), span(20, 22)],
  });
  expect(right).toEqual([span(0, 2)]);
  expect(
    errors.map(({ kind, start, label, instead }) => [kind, start, label, instead?.start]),
  ).toEqual([
    ['missed', 7, 'a', undefined],
    ['missed', 10, 'c', undefined],
    ['spurious', 20, 'a', undefined],
    ['ends', 3, 'a', 4],
    ['type', 10, 'a', 10],
    ['type', 13, 'a', 14],
  ]);
});
