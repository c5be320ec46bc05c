import { expect, test } from 'vitest';
import { relationOptions } from '../tasks/relations/options.ts';
import { markedPairs } from '../tasks/relations/pairs/testing/pairs.ts';
import { splitForSweep } from './split.ts';

test('keeps the pairs of one source document in one part', () => {
  const { train, validation, test } = splitForSweep(
    'relations',
    markedPairs(100),
    relationOptions.parse({}),
  );
  const parts = [train, validation, test].map((part) => [
    ...new Set(part.map(({ metadata }) => metadata!.document)),
  ]);
  expect(parts.map(({ length }) => length)).not.toContain(0);
  expect(parts.flat()).toHaveLength(50);
});
