/** The one split that all of a sweep's trials share, whatever their seeds and shots. */
import type { Document } from '../data/document.ts';
import { NotesError } from '../errors.ts';
import { splitDocuments, type Split, type SplitOptions } from '../train/splits.ts';

/** Every trial reads the validation notes, so their number is bounded. */
const VALIDATION = { share: 0.2, most: 400 };

/** The test set is the one that a single run with seed 0 holds out. */
export function splitForSweep(
  documents: readonly Document[],
  { holdout, splitColumn }: Pick<SplitOptions, 'holdout' | 'splitColumn'>,
): Split {
  const outer = splitDocuments(documents, { seed: 0, holdout, splitColumn });
  const rest = [...outer.train, ...outer.validation];
  const share = Math.min(VALIDATION.share, VALIDATION.most / rest.length);
  const inner = splitDocuments(rest, { seed: 0, holdout: share });
  if (inner.test.length === 0) {
    throw new NotesError(
      (inFile) =>
        `The notes${inFile} are too few to set some aside for comparing trials; a sweep needs about 30 with labels, from different patients and with at least two labels.`,
    );
  }
  return {
    train: [...inner.train, ...inner.validation],
    validation: inner.test,
    test: outer.test,
    warnings: outer.warnings,
  };
}
