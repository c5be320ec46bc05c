/** Seeded splits of documents that have no class to spread evenly, such as those with spans. */
import { count } from '../count.ts';
import type { Document } from '../data/document.ts';
import { Random } from '../random.ts';
import { barredWarning, linkedGroups, markedTest } from './splits-groups.ts';
import type { Split, SplitOptions } from './splits.ts';

/** A document has many spans or answers, so fewer make a test than when each has one label. */
const TEST = { least: 2, most: 1000, mostWithShots: 260 };
const VALIDATION = { share: 0.1, least: 5, most: 100 };

/** `shots` counts documents. A patient, and identical texts, stay on one side. */
export function splitAtRandom<Own extends Document>(
  documents: readonly Own[],
  { shots, seed, holdout, splitColumn }: SplitOptions,
  isLabelled: (document: Own) => boolean,
): Split<Own> {
  const marked = splitColumn === undefined ? undefined : markedTest(documents, splitColumn);
  const free = (marked?.free ?? documents).filter((document) => isLabelled(document));
  let groups = new Random(seed).shuffled(linkedGroups(free));
  const pick = (part: number[]): Own[] => part.sort((a, b) => a - b).map((i) => free[i]);

  /** Whole groups, towards a share of the documents. Some are left to train on, if any are wanted. */
  const take = (share: number, least: number, most: number): Own[] => {
    const size = Math.min(most, Math.round(share * free.length));
    const taken: number[] = [];
    const left = groups.filter((group) => {
      if (taken.length + group.length / 2 > size || taken.length + group.length > most) return true;
      taken.push(...group);
      return false;
    });
    if (taken.length < least || (left.length === 0 && shots !== 0)) return [];
    groups = left;
    return pick(taken);
  };

  const test = marked
    ? marked.test.filter((document) => isLabelled(document))
    : take(holdout, TEST.least, shots === undefined ? TEST.most : TEST.mostWithShots);
  const validation =
    shots === undefined ? take(VALIDATION.share, VALIDATION.least, VALIDATION.most) : [];
  const train = pick(groups.flat().slice(0, shots));

  const barred = marked?.barred.filter((document) => isLabelled(document)).length;
  const warnings = barred ? [barredWarning(barred)] : [];
  if (train.length < (shots ?? 0)) {
    warnings.push(`Only ${count(train.length, 'note')} could be trained on, not ${shots}.`);
  }
  if (test.length === 0 && free.length > 0 && (marked || holdout > 0)) {
    const problem = marked
      ? 'No test note is labelled'
      : 'Too few notes or patients are labelled for a test';
    warnings.push(`${problem}, so the model has no scores.`);
  }
  return { train, validation, test, warnings };
}
