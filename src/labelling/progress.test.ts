import { expect, test } from 'vitest';
import { readiness } from './progress.ts';

test('says how many notes each class lacks, not counting test notes, the shortest first', () => {
  const uses = new Map([
    ['heart', { all: 12, training: 7 }],
    ['bones', { all: 4, training: 4 }],
  ]);
  const tally = { notes: 100, done: 16, skipped: 0, testDone: 5, uses };
  expect(readiness(['heart', 'bones'], tally)).toEqual({
    ready: false,
    text: expect.stringContaining('Still short: bones (4 more), heart (1 more).'),
  });
});
