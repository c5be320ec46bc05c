/** A patient's notes as one document, which is what triage reads. */
import type { Document } from './document.ts';

/** Where one note lies in a history's text. Offsets count code points. */
export interface HistoryNote {
  readonly id: string;
  readonly date?: string;
  readonly start: number;
  readonly end: number;
}

/** Its text is its notes, joined newest first. Without `notes`, it is a history of one note. */
export interface History extends Document {
  notes?: readonly HistoryNote[];
}

const BETWEEN_NOTES = '\n\n';

/** @param notes Newest first. */
export function joinNotes(
  notes: readonly Pick<Document, 'id' | 'date' | 'text'>[],
): Required<Pick<History, 'text' | 'notes'>> {
  let next = 0;
  return {
    text: notes.map(({ text }) => text).join(BETWEEN_NOTES),
    notes: notes.map(({ id, date, text }) => {
      const [start, end] = [next, next + [...text].length];
      next = end + BETWEEN_NOTES.length;
      return { id, ...(date !== undefined && { date }), start, end };
    }),
  };
}

/** A history's notes, newest first, each with its own text. */
export function splitNotes({ id, date, text, notes }: History): (HistoryNote & { text: string })[] {
  const points = /[\ud800-\udbff]/.test(text) ? [...text] : undefined;
  const whole = { id, ...(date !== undefined && { date }), start: 0, end: (points ?? text).length };
  return (notes?.length ? notes : [whole]).map((note) => ({
    ...note,
    text: points ? points.slice(note.start, note.end).join('') : text.slice(note.start, note.end),
  }));
}
