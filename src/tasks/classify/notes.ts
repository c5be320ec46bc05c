import { labelsOf, type Document } from '../../data/document.ts';
import { labelKey } from '../../data/labels.ts';
import { NotesError, UserError } from '../../errors.ts';
import type { Answers } from '../../train/metrics.ts';
import type { Target } from '../../train/targets.ts';
import type { Labelling } from './types.ts';

/** A labelled document as training sees it. */
export interface Note {
  readonly text: string;
  readonly label: Target;
}

export function notesOf(documents: readonly Document[], { labels, multiLabel }: Labelling): Note[] {
  return documents.map((document) => {
    const own = [...new Set(labelsOf(document))].map((label) => labels.indexOf(label));
    return { text: document.text, label: multiLabel ? own : own[0] };
  });
}

/** The documents' labels, spelt as the model spells them. */
export function truthOf(
  documents: readonly Document[],
  { labels, multiLabel }: Labelling,
): Answers['truth'] {
  const spellings = new Map(labels.map((label) => [labelKey(label), label]));
  const truth = documents.map((document) =>
    (labelsOf(document) ?? []).map((label) => spellings.get(labelKey(label)) ?? label),
  );
  if (truth.length > 0 && !truth.flat().some((label) => labels.includes(label))) {
    throw new NotesError(
      (inFile) =>
        `None of the notes${inFile} has one of the model's labels; check the label column.`,
    );
  }
  if (multiLabel) return truth;
  const other = truth.findIndex(({ length }) => length !== 1);
  if (other < 0) return truth.flat();
  throw new UserError(
    `Note ${documents[other].id} has ${truth[other].length} labels, but this model gives exactly one; score it on notes with one label each.`,
  );
}
