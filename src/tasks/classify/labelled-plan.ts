/** Checks the labels of the notes, and splits them. */
import { labelsOf, type Document } from '../../data/document.ts';
import { NotesError, UserError } from '../../errors.ts';
import { splitDocuments } from '../../train/splits.ts';
import type { ClassPlan } from './types.ts';
import type { ClassifyOptions } from './options.ts';

export const MAX_LABELS = 500;
/** A label of this many words that only one note has is taken for part of that note. */
const SENTENCE_WORDS = 7;

export function planLabelled(documents: readonly Document[], options: ClassifyOptions): ClassPlan {
  const labelled = documents.filter((document) => labelsOf(document));
  const multiLabel = labelled.some(({ labels }) => labels);
  const labels = labelsIn(labelled);
  // No message names a label: with the wrong column chosen, it could be a note.
  if (labels.length === 0) {
    throw new NotesError(
      (inFile) =>
        `None of the notes${inFile} has a label; fill in the label column, or choose another.`,
    );
  }
  if (labels.length === 1) {
    throw new NotesError(
      (inFile) =>
        `The notes${inFile} have only one label; add notes with a second label to tell it from.`,
    );
  }
  if (labels.length > MAX_LABELS) {
    throw new NotesError(
      (inFile) =>
        `The notes${inFile} have ${labels.length} different labels, over the limit of ${MAX_LABELS}; check the label column.`,
    );
  }
  const counts = countLabels(labelled);
  if (labels.length > 20 && [...counts.values()].every((count) => count === 1)) {
    throw new UserError(
      'Every note has a label of its own, so there is nothing to learn; check the label column.',
    );
  }
  refuseStrayText(labelled);
  const split = splitDocuments(documents, options);
  // A marked test set may hold labels that the other notes lack.
  const trained = labelsIn(split.train);
  if (trained.length < 2) {
    throw new UserError(
      'The notes outside the test set have fewer than two labels; label more of them.',
    );
  }
  return { labels: trained, multiLabel, ...split };
}

function countLabels(documents: readonly Document[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const label of documents.flatMap((document) => labelsOf(document) ?? [])) {
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  return counts;
}

function labelsIn(documents: readonly Document[]): string[] {
  return [...countLabels(documents).keys()].sort();
}

/** Labels are saved with the model, so a row broken by a stray comma would put a note in it. */
export function refuseStrayText(documents: readonly Document[]): void {
  const counts = countLabels(documents);
  const stray = documents.find((document) =>
    labelsOf(document)?.some(
      (label) => counts.get(label) === 1 && label.split(' ').length >= SENTENCE_WORDS,
    ),
  );
  if (!stray) return;
  throw new UserError(
    `The label of note ${stray.id} is a sentence that no other note has; if it is part of the note, put quotes around the note's text.`,
  );
}
