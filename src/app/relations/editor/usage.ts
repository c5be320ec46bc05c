import type { QueuedNote } from '../../../labelling/queue.ts';
import { graphOf } from '../../../tasks/relations/graph.ts';
import { arePairs } from '../../../tasks/relations/pairs/marked.ts';
import { learnSchema, type Schema } from '../../../tasks/relations/schema.ts';

/** It is worked out after every edit. */
const MOST_NOTES = 500;

/** The links and values that a project uses. The user's own notes are the last to be left out. */
export function usageIn(notes: readonly QueuedNote[]): Schema {
  const marked = notes.filter(({ spans }) => spans?.length);
  const sample = [
    ...marked.filter(({ edited }) => edited).slice(0, MOST_NOTES),
    ...marked.filter(({ edited }) => !edited).slice(0, MOST_NOTES),
  ];
  return learnSchema(sample.map(graphOf), arePairs(sample) ? 'pairs' : 'events');
}
