/** Which notes a project keeps for scoring. It is settled as they come in, and never changes. */
import { labelsOf, type Document } from '../data/document.ts';
import { arePairs, withSource } from '../tasks/relations/pairs/marked.ts';
import { linkedGroups } from '../train/splits-groups.ts';
import { drawTestSet } from '../train/splits.ts';
import type { StoredNote } from './records.ts';

/** The column of a downloaded table that says `test` or `train`. */
export const SPLIT_COLUMN = 'bedside_split';

/** The seed is fixed, so that the same file gives everyone the same test set. */
const DRAW = { seed: 0, holdout: 0.2 };

/** The note as a document whose split column says which side it is on. */
export function withSplitColumn({ test, ...document }: StoredNote): Document {
  return {
    ...document,
    metadata: { ...document.metadata, [SPLIT_COLUMN]: test ? 'test' : 'train' },
  };
}

/**
 * A document with a split column keeps its side. One that shares a patient or a text with a note
 * whose side is known joins that side, and the rest are drawn.
 */
export function withTestSet(
  documents: readonly Document[],
  earlier: readonly StoredNote[],
): StoredNote[] {
  const notes = [...earlier, ...documents];
  // A run would leave out the training pairs whose source document has a test pair.
  const all = arePairs(notes) ? notes.map(withSource) : notes;
  const isTest = [...earlier.map(({ test }) => test), ...documents.map(givenSide)];
  const free: number[] = [];
  for (const group of linkedGroups(all)) {
    const known = group.some((i) => isTest[i] !== undefined);
    const test = group.some((i) => isTest[i]);
    for (const i of group) {
      if (known) isTest[i] ??= test;
      else free.push(i);
    }
  }
  const pool = free.sort((a, b) => a - b).map((i) => all[i]);
  const strata = pool.map((document) => labelsOf(document)?.[0] ?? '');
  const already = isTest.filter(Boolean).length;
  for (const i of drawTestSet(pool, strata, DRAW, already)) isTest[free[i]] = true;

  return documents.map(({ metadata, ...document }, i) => {
    const others = Object.entries(metadata ?? {}).filter(([name]) => name !== SPLIT_COLUMN);
    return {
      ...document,
      ...(others.length > 0 && { metadata: Object.fromEntries(others) }),
      test: isTest[earlier.length + i] ?? false,
    };
  });
}

function givenSide({ metadata }: Document): boolean | undefined {
  const side = metadata?.[SPLIT_COLUMN];
  return side === undefined ? undefined : side.trim().toLowerCase() === 'test';
}
