import { expect, test } from 'vitest';
import { Random } from '../random.ts';
import { balancedStream } from './balance.ts';

test('a rare class comes up as often as a common one, whose items all get a turn', () => {
  const items = Array.from({ length: 32 }, (_, i) => i);
  const stream = balancedStream(items, (item) => Number(item < 2), new Random(0));
  const drawn = Array.from({ length: 60 }, () => stream.next().value);
  expect(drawn.filter((item) => item < 2)).toHaveLength(30);
  expect(drawn.filter((item) => item >= 2).sort((a, b) => a - b)).toEqual(items.slice(2));
});
