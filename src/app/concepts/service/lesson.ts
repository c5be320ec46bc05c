/** Which notes a concepts run learns from, and which it is scored on. */
import { z } from 'zod';
import type { Span } from '../../../data/annotations/types.ts';
import { Random } from '../../../random.ts';
import { Part } from '../../../store/part.ts';
import { MARKED_BY } from '../../../tasks/concepts/spans.ts';
import { asExample } from '../../project/documents.ts';
import type { Lesson } from '../../project/lessons.ts';
import type { Note, OpenProject } from '../../project/open-project.ts';
import type { Progress } from '../protocol.ts';
import { UNCORRECTED } from './corrections.ts';
import { lexiconTypes } from './lexicons.ts';
import { markerOf } from './marker.ts';

/** Unchecked notes make the checked ones up to this many, so they thin out as the user works. */
const FILL_TO = 200;

/** Whether unchecked notes join a run. */
export const JOINING = new Part('concept training', 1, z.boolean());

export function typesIn(notes: readonly { readonly spans?: readonly Span[] }[]): string[] {
  const types = new Set<string>();
  for (const { spans = [] } of notes) for (const { label } of spans) types.add(label);
  return [...types].sort();
}

export async function progressOf(project: OpenProject): Promise<Progress> {
  const notes = await project.notes();
  const checked = notes.filter(({ spans }) => spans);
  const taught = checked.filter(({ test }) => !test);
  const testNotes = notes.filter(({ test }) => test).length;
  // Where the user marks other types than the lexicon's, its marks would only mislead.
  const [own, known] = [typesIn(taught), await lexiconTypes(project.shelf)];
  const fits = known.some((type) => own.length === 0 || own.includes(type));
  const room = Math.min(FILL_TO, notes.length - testNotes) - taught.length;
  return {
    ...{ notes: notes.length, testNotes },
    training: taught.length,
    test: checked.length - taught.length,
    joinable: fits ? Math.max(room, 0) : 0,
    joining: (await JOINING.get(project.shelf)) ?? true,
  };
}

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
