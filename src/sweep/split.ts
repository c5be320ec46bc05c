/** The one split that all of a sweep's trials share, whatever their seeds and shots. */
import type { Document } from '../data/document.ts';
import { NotesError } from '../errors.ts';
import { descriptionOf, type TaskName, type Tasks } from '../tasks/descriptions.ts';
import { arePairs, withSource } from '../tasks/relations/pairs/marked.ts';
import { splitAtRandom } from '../train/splits-random.ts';
import { splitDocuments, type Split, type SplitOptions } from '../train/splits.ts';

/** Every trial reads the validation notes, so their number is bounded. */
const VALIDATION = { share: 0.2, most: 400 };

/** The test set is the one that a single run with seed 0 holds out. */
export function splitForSweep<Name extends TaskName>(
  task: Name,
  documents: readonly Document[],
  options: Tasks[Name]['options'],
): Split {
  const description = descriptionOf(task);
  const split = (some: readonly Document[], how: SplitOptions): Split =>
    description.labelColumn
      ? splitDocuments(some, how)
      : splitAtRandom(some, how, (document) => description.isLabelled(document, options));
  const { holdout, splitColumn } = options;
  const outer = split(arePairs(documents) ? documents.map(withSource) : documents, {
    seed: 0,
    holdout,
    splitColumn,
  });
  const rest = [...outer.train, ...outer.validation];
  const share = Math.min(VALIDATION.share, VALIDATION.most / rest.length);
  const inner = split(rest, { seed: 0, holdout: share });
  if (inner.test.length === 0) {
    const needed = description.labelColumn
      ? '30 with labels, from different patients and with at least two labels'
      : '10 that are labelled, from different patients';
    throw new NotesError(
      (inFile) =>
        `The notes${inFile} are too few to set some aside for comparing trials; a sweep needs about ${needed}.`,
    );
  }
  return {
    train: [...inner.train, ...inner.validation],
    validation: inner.test,
    test: outer.test,
    warnings: outer.warnings,
  };
}
