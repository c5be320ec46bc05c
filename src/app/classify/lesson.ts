import { labelsOf } from '../../data/document.ts';
import { asExample } from '../project/documents.ts';
import type { Lesson } from '../project/lessons.ts';

export const classifyLesson: Lesson = {
  async overview(_, { labels, documents, unlabelled, test }) {
    const train = documents - unlabelled - test.labelled;
    return { training: { noun: 'note', labels, train, test: test.labelled } };
  },
  /** A zero-shot run also gets the other notes outside the test set, which show it what is usual. */
  async material(project, { shots }) {
    const notes = await project.notes();
    const used = notes.filter((note) => labelsOf(note) ?? (shots === 0 && !note.test));
    return { documents: used.map(asExample) };
  },
};
