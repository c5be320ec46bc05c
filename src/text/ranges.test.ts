import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexRanges, touch } from './ranges.ts';

const range = fc
  .tuple(fc.nat(600), fc.nat(300))
  .map(([start, length]) => ({ start, end: start + length }));

test('an index gives what a search of every range would, in the same order', () => {
  fc.assert(
    fc.property(fc.array(range), range, (all, wanted) => {
      expect(indexRanges(all, (own) => own)(wanted)).toEqual(
        all.filter((own) => touch(own, wanted)),
      );
    }),
  );
});
