import type { Document } from '../../data/document.ts';
import { nameKey } from '../../data/names.ts';
import { UserError } from '../../errors.ts';

/**
 * The column's name as the file spells it. A mistyped one is refused here, because to the engine it
 * looks like a test set that is still empty, and the test notes would be trained on.
 */
export function findSplitColumn(
  documents: readonly Document[],
  name: string,
  path: string,
  flag = '--split-column',
): string {
  const names = new Set(documents.flatMap(({ metadata = {} }) => Object.keys(metadata)));
  const found = names.has(name) ? name : [...names].find((own) => nameKey(own) === nameKey(name));
  if (found !== undefined) return found;
  throw new UserError(
    `${path} has no filled column "${name}" besides its text, label, id, patient and date; check ${flag}.`,
  );
}
