/** How many notes are checked, and how many more could join a run unchecked. */
import { z } from 'zod';
import type { Span } from '../../../data/annotations/types.ts';
import { Part } from '../../../store/part.ts';
import type { OpenProject } from '../../project/open-project.ts';
import type { Progress } from '../protocol.ts';
import { lexiconTypes } from './lexicons.ts';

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
