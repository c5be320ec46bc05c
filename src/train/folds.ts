/** Seeded, stratified folds that keep a patient, and identical texts, in one. */
import type { Document } from '../data/document.ts';
import { sum } from '../numbers.ts';
import { Random } from '../random.ts';
import { linkedGroups } from './splits-groups.ts';
import { countLabels, Counts, strataOf } from './strata.ts';

/** Into how many parts cross-validation cuts the training documents. */
export const FOLDS = 5;

/** A fold number below `k` for each document. With fewer than `k` patients, some folds are empty. */
export function folds(documents: readonly Document[], k: number, seed: number): number[] {
  const labels = documents.map(strataOf);
  const all = Array.from({ length: k }, (_, fold) => ({
    fold,
    size: 0,
    counts: new Counts(),
  }));
  const foldOf = new Array<number>(documents.length);
  const groups = new Random(seed).shuffled(linkedGroups(documents));
  // Large groups go first, so that small ones can even things out.
  for (const group of groups.sort((a, b) => b.length - a.length)) {
    const crowding = all.map(({ counts }) =>
      sum(group.flatMap((i) => labels[i].map((label) => counts.of(label)))),
    );
    const [best] = all.toSorted((a, b) => crowding[a.fold] - crowding[b.fold] || a.size - b.size);
    best.size += group.length;
    countLabels(group, labels, best.counts);
    for (const i of group) foldOf[i] = best.fold;
  }
  return foldOf;
}
