import { expect, test } from 'vitest';
import type { Proposal } from '../../../phrases/review.ts';
import { merged, rowOf, type Row } from './worklist.ts';

const rows = (keys: string) => [...keys].map((key) => ({ key }) as Row);
const keysOf = (all: Row[]) => all.map(({ key }) => key).join('');

test('a new order leaves alone the rows that were read or ticked', () => {
  expect(keysOf(merged(rows('abcdef'), 1, new Set(), rows('zfeba')))).toBe('abcdzfe');
  expect(keysOf(merged(rows('abcdef'), 0, new Set('e'), rows('zfeba')))).toBe('abcdezf');
});

test('a classifier outranks the vote, and a doubtful match is still kept by default', () => {
  const proposal = { key: 'a', label: 'voted', chance: 0.01 } as Proposal;
  const answers = new Map([['a', 'learned']]);
  expect(rowOf(proposal, new Map()).suggestion).toBe('voted');
  expect(rowOf(proposal, answers).suggestion).toBe('learned');
  expect(rowOf({ ...proposal, matched: 'listed' }, answers).suggestion).toBe('listed');
});
