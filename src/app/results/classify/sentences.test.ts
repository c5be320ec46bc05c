import { expect, test } from 'vitest';
import { commonestError } from './sentences.ts';

test.each([
  [2, 0, 'It missed “a” in 2 notes'],
  [0, 1, 'It wrongly added “a” to 1 note'],
  [1, 3, 'It missed “a” in 1 note, and wrongly added it to 3'],
])('tells only of the errors that were made: %i missed, %i added', (missed, added, sentence) => {
  expect(commonestError({ byLabel: [{ label: 'a', found: 4, missed, added }] })).toBe(sentence);
});
