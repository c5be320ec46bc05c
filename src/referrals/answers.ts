/** A prediction about a history, put in terms of the referral and of its notes as they were written. */
import type { HistoryNote } from '../data/history.ts';
import type { ClassPrediction, Evidence } from '../tasks/classify/types.ts';
import { countWhile } from '../text/code-points.ts';
import type { Bounce } from './outcomes.ts';

/** Its offsets count code points of one note, which is at `index` in the history. */
export type InNote<T extends Evidence> = T & { readonly index: number };

/** A stretch that runs over the end of a note becomes one for each note that it touches. */
export function inNotes<T extends Evidence>(
  stretches: readonly T[],
  notes: readonly HistoryNote[],
): InNote<T>[] {
  return stretches.flatMap((stretch) => {
    const pieces: InNote<T>[] = [];
    const first = countWhile(notes.length, (index) => notes[index].end <= stretch.start);
    for (let index = first; index < notes.length; index++) {
      const { start, end } = notes[index];
      if (start >= stretch.end) break;
      const from = Math.max(stretch.start, start) - start;
      pieces.push({ ...stretch, index, start: from, end: Math.min(stretch.end, end) - start });
    }
    return pieces;
  });
}

/** The team that the model puts first has turned this patient away before. */
export function bouncedBy(
  { label }: ClassPrediction,
  bounces: readonly Bounce[],
): Bounce | undefined {
  return bounces.find(({ team }) => team === label);
}

/** The model cannot see a bounce, and would give the same answer again, so a person must look. */
export function needsReview(prediction: ClassPrediction, bounces: readonly Bounce[]): boolean {
  return prediction.review || bouncedBy(prediction, bounces) !== undefined;
}
