/** Fictional notes for every task, with markers wherever a patient could be named, and markup. */
import type { Document } from '../../data/document.ts';
import { markedNotes } from '../concepts/testing/notes.ts';
import type { TaskName } from '../descriptions.ts';
import { asQuestions, sitedNotes } from '../qa/testing/notes.ts';
import { markedPairs } from '../relations/pairs/testing/pairs.ts';
import { eventNotes } from '../relations/testing/notes.ts';
import { topicNotes } from './notes.ts';

/** Every marker starts so, and goes on to say where it was planted. */
export const MARK = 'zqxjwk';

/** The one marker that is no word: a record number, which could pass for a result. */
export const NUMBER = '738194625';

/** A formula, an element, Markdown's emphasis, and both forms of an order to clear a terminal. */
export const MARKUP = '=1+1<img/src=x>*b*\x1b[2J\x9b2J';

export const SPLIT_COLUMN = 'bedside_split';

/**
 * Two patients of the training side have a marker in their text: one fewer than may share a saved
 * word. The first has many notes. So does one of the test side.
 */
function plant(notes: readonly Document[]): Document[] {
  return notes.map((note, i) => {
    const isTest = i >= 0.8 * notes.length;
    const patient = i < 8 ? 0 : i;
    const isNamed = patient <= 8 || i === notes.length - 1;
    const planted = isNamed ? withName(note) : note;
    const { label, spans, events, questions } = planted;
    return {
      ...planted,
      id: `${MARK}id${i}`,
      patient: `${MARK}patient${patient}`,
      text: `${planted.text} . Dr ${MARK.toUpperCase()}DOCTOR , MRN ${NUMBER} ${MARKUP}`,
      metadata: {
        ...note.metadata,
        [`${MARKUP}ward`]: `${MARK}ward${i % 2}`,
        [SPLIT_COLUMN]: isTest ? 'test' : 'train',
      },
      label: label && (label === 'none' ? label : MARKUP + label),
      spans: spans?.map((span) => ({ ...span, label: MARKUP + span.label })),
      events: events?.map((event) => ({ ...event, label: MARKUP + event.label })),
      questions: questions?.map((own) => ({ ...own, id: `${MARK}question${i}` })),
    };
  });
}

/** Adds a word to the text, and marks it in whatever way the note is marked. */
function withName(note: Document): Document {
  const { label, spans, questions } = note;
  const word = `${MARK}text`;
  const start = [...note.text].length + 1;
  const range = { start, end: start + word.length };
  const span = { ...range, label: spans?.[0]?.label ?? 'site', attributes: { Value: word } };
  return {
    ...note,
    text: `${note.text} ${word}`,
    // A marked pair has a label, and two spans and no more.
    spans: spans && (label ? [spans[0], span] : [...spans, span]),
    questions: questions?.map((own) => ({ ...own, text: `Who is ${word}?`, answers: [range] })),
  };
}

const reports = (count: number): Document[] =>
  Array.from({ length: count }, (_, i) => {
    const blasts = [`${MARK}cell`, NUMBER][i - 6] ?? String(i + 2);
    return { id: '', text: `Blasts are ${blasts}% of cells. Blasts:`, metadata: { blasts } };
  });

/** For each task, the notes of each form that it takes. */
export const PLANTED: Record<TaskName, Record<string, Document[]>> = {
  classify: { labels: plant(topicNotes(45, 0, 6)) },
  triage: { histories: plant(topicNotes(45, 0, 6)) },
  concepts: { spans: plant(markedNotes(30, 0, 2)) },
  relations: { events: plant(eventNotes(30, 0, 1)), pairs: plant(markedPairs(20)) },
  qa: { questions: plant(asQuestions(sitedNotes(30))), spans: plant(sitedNotes(30)) },
  features: { reports: plant(reports(20)) },
};

/** As JSON Lines, with the metadata as columns. */
export function plantedFile(notes: readonly Document[]): string {
  return notes.map(({ metadata, ...note }) => JSON.stringify({ ...note, ...metadata })).join('\n');
}
