import { expect, test } from 'vitest';
import { describeProblem } from './column-error.ts';

test('a note that has run into the row of names is counted, and not quoted', () => {
  const candidates = ['id', 'NHS No.', 'Seen today.', 'she has had chest pain since Monday'];
  expect(describeProblem('a.csv', { kind: 'missing', candidates }, 'labels', 'here')).toContain(
    '(it has "id", "NHS No." and 2 more)',
  );
});
