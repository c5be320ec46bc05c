/** How a note of the Use screen becomes a training note of the project. */
import type { Document } from '../../data/document.ts';
import { copyKey } from '../../data/summary.ts';
import { collapseSpaces } from '../../data/words.ts';
import { UserError } from '../../errors.ts';
import type { Marking } from '../../store/records.ts';
import { descriptionOf } from '../../tasks/descriptions.ts';
import { arePairs } from '../../tasks/relations/pairs/marked.ts';
import { markingOf } from '../project/marking.ts';
import type { Note, OpenProject } from '../project/open-project.ts';
import type { Answered } from './answered.ts';

export type Correction = Pick<Marking, 'label' | 'labels'>;

function checkTeachable(document: Document, notes: readonly Note[]): void {
  const [tests, text] = [notes.filter(({ test }) => test), collapseSpaces(document.text)];
  // Pasting changes a note's line ends, and often the space around it.
  if (tests.some((note) => collapseSpaces(note.text) === text)) {
    throw new UserError(
      'This note is in the test set, whose labels must not follow a model’s answers; change it under Label if it is wrong.',
    );
  }
  if (document.patient && tests.some(({ patient }) => patient === document.patient)) {
    throw new UserError(
      'This patient has a note in the test set, so learning from this one would flatter the scores; it was not saved.',
    );
  }
}

/** Of several copies, the last is the one that the project would mark. */
export async function copyIn(project: OpenProject, wanted?: Document): Promise<Note | undefined> {
  return (await project.notes()).findLast(({ text }) => text === wanted?.text);
}

export async function teachLabels(
  project: OpenProject,
  document: Document,
  correction: Correction,
): Promise<void> {
  checkTeachable(document, await project.notes());
  const known = await copyIn(project, document);
  const marking = { ...(known && markingOf(known)), label: undefined, labels: undefined };
  await project.add([{ ...document, ...marking, ...correction }]);
}

/** Returns the note's position. Marks that the project has for it already are kept. */
export async function teachMarks(
  project: OpenProject,
  document: Document,
  answered?: Answered,
): Promise<number> {
  const notes = await project.notes();
  checkTeachable(document, notes);
  const isPair = arePairs(notes);
  const keyOf = isPair ? copyKey : ({ text }: Document): string => text;
  const known = notes.findLast((note) => keyOf(note) === keyOf(document));
  if (known?.spans) return known.position;
  const marks = answered && descriptionOf(answered.task).marks?.(answered.prediction);
  const { id, text, patient, date, metadata } = document;
  const label = isPair ? marks?.relations?.at(0)?.label : undefined;
  const note = { id, text, patient, date, metadata, ...markingOf({ label, ...known, ...marks }) };
  return (await project.add([note], keyOf))[0];
}
