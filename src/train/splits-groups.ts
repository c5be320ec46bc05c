import { count } from '../count.ts';
import type { Document } from '../data/document.ts';

/**
 * The indices of documents that must stay together: those linked, however indirectly, by a patient
 * or by identical text.
 */
export function linkedGroups(documents: readonly Document[]): number[][] {
  const parents = documents.map((_, i) => i);
  const rootOf = (i: number): number => {
    while (parents[i] !== i) i = parents[i] = parents[parents[i]];
    return i;
  };
  for (const field of ['patient', 'text'] as const) {
    const firsts = new Map<string, number>();
    documents.forEach(({ [field]: key }, i) => {
      if (key === undefined) return;
      const first = firsts.get(key);
      if (first === undefined) firsts.set(key, i);
      else parents[rootOf(i)] = rootOf(first);
    });
  }
  const groups: number[][] = [];
  documents.forEach((_, i) => (groups[rootOf(i)] ??= []).push(i));
  return Object.values(groups);
}

/**
 * Sorts documents into those that say `test` in a column, those barred from training by a link to
 * one of them, and the rest. An unlabelled test document bars others too, as it may be labelled later.
 */
export function markedTest<Own extends Document>(
  documents: readonly Own[],
  column: string,
): Record<'test' | 'barred' | 'free', Own[]> {
  const isTest = documents.map(
    ({ metadata = {} }) =>
      Object.hasOwn(metadata, column) && metadata[column].trim().toLowerCase() === 'test',
  );
  const linked = new Set(
    linkedGroups(documents)
      .filter((group) => group.some((i) => isTest[i]))
      .flat(),
  );
  return {
    test: documents.filter((_, i) => isTest[i]),
    barred: documents.filter((_, i) => linked.has(i) && !isTest[i]),
    free: documents.filter((_, i) => !linked.has(i)),
  };
}

export function barredWarning(notes: number): string {
  return `Left ${count(notes, 'labelled note')} out of training for sharing a patient or a text with a test note.`;
}
