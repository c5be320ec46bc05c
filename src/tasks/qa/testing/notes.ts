import type { Document } from '../../../data/document.ts';

const SITES = ['left knee', 'chest', 'head'];
const OPENINGS = ['', 'today ', 'no fever ', '😀 seen with '];

/** Fictional notes, of which every third marks no site. Each has a record number of its own. */
export function sitedNotes(count: number): Document[] {
  return Array.from({ length: count }, (_, i) => {
    const before = `${OPENINGS[i % 4]}pain in `;
    const site = SITES[Math.floor(i / 3) % 3];
    const start = [...before].length;
    return i % 3 === 2
      ? { id: `n${i}`, text: `no cough or rash ${7100 + i}`, spans: [] }
      : {
          id: `n${i}`,
          text: `${before}${site} . ${7100 + i}`,
          spans: [{ start, end: start + site.length, label: 'site' }],
        };
  });
}

/** The same, as a SQuAD file would be read. */
export function asQuestions(notes: readonly Document[], text = 'Where is the pain?'): Document[] {
  return notes.map(({ spans = [], ...note }) => ({
    ...note,
    questions: [
      { id: `q-${note.id}`, text, answers: spans.map(({ start, end }) => ({ start, end })) },
    ],
  }));
}
