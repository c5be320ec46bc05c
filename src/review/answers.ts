/**
 * A run's readings set beside the labels that the notes have now. Everything in this folder works
 * from today's labels, so a corrected label counts at once and no count disagrees with its notes.
 */
import { labelsOf, type Document } from '../data/document.ts';
import { chosenLabels, isDoubtful, sureness } from '../tasks/classify/decide.ts';
import type { Reading } from '../tasks/classify/types.ts';
import type { ModelSummary } from '../tasks/types.ts';
import type { Trial } from './share.ts';

export type Labelling = Pick<ModelSummary, 'labels' | 'multiLabel'>;

/** It is `right` if it gives all of the note's labels and no other. */
export interface Answer extends Trial {
  readonly position: number;
  readonly truth: readonly string[];
  readonly given: readonly string[];
  readonly probabilities: readonly number[];
  readonly sure: number;
  readonly doubtful: boolean;
}

export function sameLabels(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((label) => b.includes(label));
}

/** A reading's id is its note's position. A note that has since lost its label is left out. */
export function toAnswers(
  readings: readonly Reading[],
  notes: readonly Document[],
  { labels, multiLabel }: Labelling,
): Answer[] {
  return readings.flatMap(({ id, probabilities }) => {
    const position = Number(id);
    const truth = labelsOf(notes[position]);
    if (!truth || (!multiLabel && truth.length !== 1)) return [];
    const given = chosenLabels(probabilities, multiLabel).map((label) => labels[label]);
    return {
      position,
      patient: notes[position].patient ?? position,
      truth,
      given,
      probabilities,
      right: sameLabels(truth, given),
      sure: sureness(probabilities, multiLabel),
      doubtful: isDoubtful(probabilities, multiLabel),
    };
  });
}
