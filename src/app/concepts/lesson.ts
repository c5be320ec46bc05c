/** Which notes a concepts run learns from, and which it is scored on. */
import { Random } from '../../random.ts';
import { MARKED_BY } from '../../tasks/concepts/spans.ts';
import { asExample } from '../project/documents.ts';
import type { Lesson } from '../project/lessons.ts';
import type { Note } from '../project/open-project.ts';
import { UNCORRECTED } from './service/corrections.ts';
import { lexiconTypes } from './service/lexicons.ts';
import { markerOf } from './service/marker.ts';
import { progressOf, typesIn } from './service/progress.ts';

export const conceptsLesson: Lesson = {
  async overview(project) {
    const { training, test, joinable, joining } = await progressOf(project);
    const unchecked = joining ? joinable : 0;
    const taught = (await project.notes()).filter((note) => !note.test);
    const lexicon = unchecked > 0 ? await lexiconTypes(project.shelf) : [];
    const labels = new Set([...typesIn(taught), ...lexicon]).size;
    return { training: { noun: 'note', labels, train: training, test, unchecked } };
  },

  async material(project) {
    const notes = await project.notes();
    const documents = notes.filter(({ spans }) => spans).map(asExample);
    const { joinable, joining } = await progressOf(project);
    if (!joining || joinable === 0) return { documents };
    const marker = await markerOf(project);
    const open = new Random(0).shuffled(notes).filter(({ spans, test }) => !spans && !test);
    // Those that the user has corrected are the best of them.
    const touched = (note: Note): number => Number(marker.correctionsOf(note) !== UNCORRECTED);
    for (const note of open.sort((a, b) => touched(b) - touched(a)).slice(0, joinable)) {
      const example = asExample(note);
      const spans = marker.spansOf(note).map(({ start, end, label }) => ({ start, end, label }));
      const metadata = { ...example.metadata, [MARKED_BY]: 'lexicon' };
      documents.push({ ...example, spans, metadata });
    }
    return { documents };
  },
};
