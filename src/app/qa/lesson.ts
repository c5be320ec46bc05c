/** What a qa run learns from: the notes that have marked spans, or questions with answers. */
import { hasMarks, spanTypes } from '../../tasks/qa/questions.ts';
import { asExample } from '../project/documents.ts';
import type { Lesson } from '../project/lessons.ts';

export const qaLesson: Lesson = {
  async overview(project) {
    const marked = (await project.notes()).filter(hasMarks);
    const test = marked.filter((note) => note.test).length;
    const labels = spanTypes(marked).length;
    return { training: { noun: 'note', labels, train: marked.length - test, test } };
  },
  async material(project) {
    return { documents: (await project.notes()).filter(hasMarks).map(asExample) };
  },
};
