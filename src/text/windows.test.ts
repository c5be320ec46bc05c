import fc from 'fast-check';
import { expect, test } from 'vitest';
import { windows } from './windows.ts';

test('the fewest even windows cover every token once', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 5000 }), fc.integer({ min: 1, max: 600 }), (n, size) => {
      const all = windows(n, size);
      const lengths = all.map(({ start, end }) => end - start);
      expect([...all.map(({ start }) => start), n]).toEqual([0, ...all.map(({ end }) => end)]);
      expect(Math.max(...lengths)).toBeLessThanOrEqual(Math.min(size, Math.min(...lengths) + 1));
      expect((all.length - 1) * size).toBeLessThan(n);
    }),
    { seed: 1 },
  );
});

test('an empty text has one empty window', () => {
  expect(windows(0, 8)).toEqual([{ start: 0, end: 0 }]);
});
