/**
 * What the user has changed in notes that they have yet to check. It lies over the machine's marks,
 * which go on following the lexicon, and becomes a note's own spans only when the note is checked.
 */
import { z } from 'zod';
import type { Range, Span } from '../../../data/annotations/types.ts';
import { isSameRange } from '../../../labelling/spans.ts';
import { Part } from '../../../store/part.ts';
import { touch } from '../../../text/ranges.ts';
import { PerProject } from '../../project/per-project.ts';

export interface Corrections {
  readonly spans: readonly Span[];
  /** The machine's marks that the user took away. */
  readonly removed: readonly Range[];
}

export const UNCORRECTED: Corrections = { spans: [], removed: [] };

const range = z.object({ start: z.int().min(0), end: z.int().min(0) });

/** By position. */
export const CORRECTIONS = new Part<Corrections>(
  'span corrections',
  1,
  z.object({ spans: z.array(range.extend({ label: z.string() })), removed: z.array(range) }),
);

/** Whoever stores a change makes it here too. */
export const corrections = new PerProject(
  async ({ shelf }) =>
    new Map((await CORRECTIONS.all(shelf)).map(([position, value]) => [Number(position), value])),
);

export function corrected(marks: readonly Span[], { spans, removed }: Corrections): Span[] {
  const stands = (mark: Span): boolean =>
    !spans.some((own) => touch(own, mark)) && !removed.some((gone) => isSameRange(gone, mark));
  return [...marks.filter(stands), ...spans];
}
