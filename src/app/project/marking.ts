/** The part of a note that a user can change. */
import type { Marking } from '../../store/records.ts';
import type { Note } from './open-project.ts';

const MARKING_FIELDS = Object.keys({
  label: true,
  labels: true,
  spans: true,
  relations: true,
  events: true,
  groups: true,
  codeRelations: true,
  questions: true,
} satisfies Record<keyof Marking, true>);

export function markingOf(document: Marking): Marking {
  const set = Object.entries(document).filter(([, value]) => value !== undefined);
  return Object.fromEntries(set.filter(([field]) => MARKING_FIELDS.includes(field)));
}

export function marked(note: Note, marking: Marking): Note {
  const rest = Object.entries(note).filter(([field]) => !MARKING_FIELDS.includes(field));
  return { ...(Object.fromEntries(rest) as unknown as Note), ...marking, edited: true };
}

export function isSameMarking(a: Marking, b: Marking): boolean {
  return JSON.stringify(markingOf(a)) === JSON.stringify(markingOf(b));
}
