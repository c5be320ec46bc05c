/** A project's notes as plain documents, for a file or a run. */
import type { Document } from '../../data/document.ts';
import { withSplitColumn } from '../../store/test-set.ts';
import type { Note } from './open-project.ts';

/** A writer would report the project's own fields as ones that its format cannot hold. */
export function documentOf(note: Note): Document {
  const document: Document & { -readonly [K in keyof Note]?: Note[K] } = { ...note };
  delete document.position;
  delete document.edited;
  delete document.test;
  delete document.row;
  return document;
}

export function withSide(note: Note): Document {
  return withSplitColumn({ ...documentOf(note), test: note.test });
}

/** A run knows a note by its position. */
export function asExample(note: Note): Document {
  return { ...withSide(note), id: String(note.position) };
}
