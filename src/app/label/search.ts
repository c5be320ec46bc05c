/** The notes that a filter found. It is not run again after an edit, so none vanishes as it is labelled. */
import { matcher, namesIn, patternOf, snippetOf } from '../../labelling/filter.ts';
import { isDone, type QueuedNote } from '../../labelling/queue.ts';
import type { Answers } from '../../labelling/suggester.ts';
import type { LabellingRecord } from '../../store/records.ts';
import { clampIndex } from '../clamp.ts';
import { Trail } from '../desk/trail.ts';
import { PAGE_ROWS, type Found } from './protocol.ts';

export class Search {
  readonly trail: Trail;
  private readonly withheld: number;

  constructor(
    private readonly notes: readonly QueuedNote[],
    private readonly record: LabellingRecord,
    disagreeing?: Answers,
  ) {
    const { filter, mode } = record;
    const skipped = new Set(record.skipped);
    const found = notes.filter(matcher(filter, mode, { skipped, disagreeing }));
    // Test notes picked out by a search would no longer be a random sample.
    const listed = found.filter(
      (note) => !note.test || isDone(note, mode) || skipped.has(note.position),
    );
    this.trail = new Trail(listed.map(({ position }) => position));
    this.withheld = found.length - listed.length;
  }

  /** The page of them that holds the note on screen. */
  page(): Omit<Found, 'pending'> {
    const { mode, filter } = this.record;
    const { positions, index } = this.trail;
    const last = clampIndex(index, positions.length);
    const first = last - (last % PAGE_ROWS);
    const pattern = patternOf(filter.text);
    const rows = positions.slice(first, first + PAGE_ROWS).map((position) => {
      const note = this.notes[position];
      const labels = [...new Set(namesIn(note, mode))].join(', ') || 'None';
      const text = snippetOf(note.text, pattern);
      return { position, id: note.id, text, labels: isDone(note, mode) ? labels : undefined };
    });
    return { total: positions.length, first, rows, withheld: this.withheld };
  }
}
