/** How a further file's notes meet those that a project has. */
import { labelsOf, type Document } from '../../data/document.ts';
import { labelKey } from '../../data/labels.ts';
import type { Marking } from '../../store/records.ts';
import { markingOf } from './marking.ts';
import type { Note } from './open-project.ts';

/** An export that has grown repeats its old rows. One that brings a new marking is no repeat. */
export function withoutKnown(
  documents: readonly Document[],
  notes: readonly Document[],
): Document[] {
  const byText = new Map<string, Set<string>>();
  const key = (document: Document, marking: Marking): string =>
    JSON.stringify([document.patient, document.date, marking]);
  for (const note of notes) {
    const keys = byText.get(note.text) ?? new Set();
    byText.set(note.text, keys.add(key(note, {})).add(key(note, markingOf(note))));
  }
  return documents.filter((each) => !byText.get(each.text)?.has(key(each, markingOf(each))));
}

/** A label that differs from one of `names` only in case or spacing is that class, not a new one. */
export function spelledAs(names: readonly string[], documents: readonly Document[]): Document[] {
  const spellings = new Map([...new Set(names)].map((name) => [labelKey(name), name]));
  const spell = (label: string): string => spellings.get(labelKey(label)) ?? label;
  return documents.map((document) => {
    const { label, labels } = document;
    if (labels) return { ...document, labels: labels.map(spell) };
    return label === undefined ? document : { ...document, label: spell(label) };
  });
}

/** Notes that were downloaded, labelled elsewhere and brought back give their labels, not copies. */
export function fillLabels(
  documents: readonly Document[],
  notes: readonly Note[],
): { filled: { position: number; marking: Marking }[]; others: Document[] } {
  const unlabelled = new Map<string, Note[]>();
  for (const note of notes) {
    if (!labelsOf(note) && !unlabelled.get(note.text)?.push(note))
      unlabelled.set(note.text, [note]);
  }
  const filled: { position: number; marking: Marking }[] = [];
  const others = documents.filter((document) => {
    const alike = (labelsOf(document) && unlabelled.get(document.text)) ?? [];
    const at = alike.findIndex(
      ({ patient, date }) => patient === document.patient && date === document.date,
    );
    if (at < 0) return true;
    const [note] = alike.splice(at, 1);
    filled.push({
      position: note.position,
      marking: { ...markingOf(note), ...markingOf(document) },
    });
    return false;
  });
  return { filled, others };
}
