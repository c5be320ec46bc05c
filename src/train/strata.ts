/** Counts documents by label, and takes a share of them in the labels' proportions. */
import { labelsOf, type Document } from '../data/document.ts';
import { sum } from '../numbers.ts';

/** Indices of documents that go to one side together. */
export type Group = number[];

/** For each document, the labels that it counts under. */
export type Strata = readonly (readonly string[])[];

/** Stands for the documents to which no label applies, so that they too are spread evenly. */
export const NO_LABEL = '';

export function strataOf(document: Document): readonly string[] {
  const labels = labelsOf(document);
  return labels?.length ? labels : [NO_LABEL];
}

/** A number of documents for each label. */
export class Counts extends Map<string, number> {
  of(label: string): number {
    return this.get(label) ?? 0;
  }

  add(label: string, count: number): void {
    this.set(label, this.of(label) + count);
  }
}

export function countLabels(indices: number[], labels: Strata, counts = new Counts()): Counts {
  for (const i of indices) for (const label of labels[i]) counts.add(label, 1);
  return counts;
}

/**
 * Takes whole groups, in order, towards `size` documents in the labels' proportions. It never takes
 * over `most`, and leaves `keep` documents of each label.
 */
export function carve(
  groups: Group[],
  labels: Strata,
  { size, most, keep }: { size: number; most: number; keep: number },
): { taken: number[]; left: Group[] } {
  const all = groups.flat();
  const remaining = countLabels(all, labels);
  const labelsEach = sum([...remaining.values()]) / all.length;
  const wanted = apportion(remaining, Math.round(size * labelsEach));
  const taken: number[] = [];
  // Where documents have several labels, the rarest decides and goes first; the common ones follow.
  const totals = new Counts(remaining);
  const rarity = (group: Group): number =>
    Math.min(...[...countLabels(group, labels).keys()].map((label) => totals.of(label)));
  const ordered =
    labelsEach > 1
      ? groups
          .map((group) => ({ group, rarity: rarity(group) }))
          .sort((a, b) => a.rarity - b.rarity)
          .map(({ group }) => group)
      : groups;
  const left = ordered.filter((group) => {
    if (taken.length + group.length > most) return true;
    const counts = [...countLabels(group, labels)];
    const least = labelsEach > 1 ? rarity(group) : Infinity;
    const deciding = counts.filter(([label]) => totals.of(label) <= least);
    // The fall in the squared distance from the quotas.
    const gain = sum(deciding.map(([label, count]) => count * (2 * wanted.of(label) - count)));
    if (gain <= 0 || counts.some(([label, n]) => remaining.of(label) - n < keep)) return true;
    for (const [label, count] of counts) {
      wanted.add(label, -count);
      remaining.add(label, -count);
    }
    for (const i of group) taken.push(i);
    return false;
  });
  return { taken, left };
}

/** Shares out `size` in proportion to the counts, by largest remainder. */
function apportion(counts: Counts, size: number): Counts {
  const total = sum([...counts.values()]);
  const shares = [...counts]
    .map(([label, count]) => ({ label, exact: (count * size) / total }))
    .sort((a, b) => (b.exact % 1) - (a.exact % 1));
  const spare = size - sum(shares.map(({ exact }) => Math.floor(exact)));
  return new Counts(shares.map(({ label, exact }, i) => [label, Math.floor(exact) + +(i < spare)]));
}
