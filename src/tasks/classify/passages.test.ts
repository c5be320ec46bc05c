import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../random.ts';
import { drawPassages } from './passages.ts';

const positions = (length: number) => Int32Array.from({ length }, (_, i) => i);

test('passages fill the allowance without overlapping', () => {
  const property = fc.property(
    fc.nat(2000),
    fc.integer({ min: 8, max: 600 }),
    fc.nat(),
    (length, tokens, seed) => {
      const passages = drawPassages(positions(length), tokens, new Random(seed));
      const drawn = passages.flatMap((passage) => [...passage]);
      expect(new Set(drawn).size).toBe(drawn.length);
      expect(drawn.length).toBeLessThanOrEqual(tokens);
      expect(drawn.length).toBeGreaterThan(Math.min(length, tokens) - passages.length);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('every token of a note can be drawn', () => {
  const random = new Random(0);
  const draws = Array.from({ length: 2000 }, () =>
    drawPassages(positions(301), 128, random),
  ).flat();
  expect(new Set(draws.flatMap((passage) => [...passage])).size).toBe(301);
});
