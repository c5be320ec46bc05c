/** What a relations run learns from: the notes that have been marked, or the pairs with a label. */
import { arePairs, isLabelledPair } from '../../tasks/relations/pairs/marked.ts';
import { asExample } from '../project/documents.ts';
import type { Lesson } from '../project/lessons.ts';
import type { Note, OpenProject } from '../project/open-project.ts';
import { linksOf } from './links.ts';

async function markedIn(project: OpenProject): Promise<Note[]> {
  const marked = (await project.notes()).filter(({ spans }) => spans);
  return arePairs(marked) ? marked.filter(isLabelledPair) : marked;
}

export const relationsLesson: Lesson = {
  async overview(project) {
    const marked = await markedIn(project);
    const taught = marked.filter(({ test }) => !test);
    const labels = new Set(taught.flatMap(linksOf).map(({ label }) => label)).size;
    const test = marked.length - taught.length;
    const idleOptions = arePairs(marked) ? [] : ['unrelatedLabel', 'mentions'];
    return { training: { noun: 'note', labels, train: taught.length, test, idleOptions } };
  },
  async material(project) {
    return { documents: (await markedIn(project)).map(asExample) };
  },
};
