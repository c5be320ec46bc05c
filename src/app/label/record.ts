/** What a project keeps of its labelling, besides the notes' own marks. */
import { namesIn } from '../../labelling/filter.ts';
import { isDone, type Mode, type QueuedNote } from '../../labelling/queue.ts';
import type { Scheme } from '../../labelling/scheme.ts';
import type { LabellingRecord } from '../../store/records.ts';
import type { OpenProject } from '../project/open-project.ts';

export async function recordOf(project: OpenProject): Promise<LabellingRecord> {
  const stored = await project.shelf.get('labelling', 'record');
  if (stored) return stored;
  const notes = await project.notes();
  const hasAny = (mode: Mode): boolean => notes.some((note) => isDone(note, mode));
  const isForSpans = (await project.shelf.get('settings', 'task')) === 'qa';
  return {
    scheme: { classes: [], spans: [], several: false },
    mode: isForSpans || (hasAny('spans') && !hasAny('classes')) ? 'spans' : 'classes',
    filter: {},
    skipped: [],
  };
}

/** Labels also come from files, and from corrections made on other screens. */
export function withNamesInUse(
  record: LabellingRecord,
  notes: readonly QueuedNote[],
): LabellingRecord {
  const { scheme } = record;
  const all = (mode: Mode): string[] => {
    const used = new Set<string>();
    for (const note of notes) for (const name of namesIn(note, mode)) used.add(name);
    return [...new Set([...scheme[mode], ...[...used].sort()])];
  };
  const several = scheme.several || notes.some(({ labels }) => labels);
  return { ...record, scheme: { classes: all('classes'), spans: all('spans'), several } };
}

/** A filter on a name that the scheme has lost would find nothing. */
export function withScheme(record: LabellingRecord, scheme: Scheme): LabellingRecord {
  const { filter, mode } = record;
  const isLost = filter.name !== undefined && !scheme[mode].includes(filter.name);
  return { ...record, scheme, filter: isLost ? { ...filter, name: undefined } : filter };
}
