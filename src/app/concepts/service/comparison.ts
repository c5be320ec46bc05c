/** The lexicon and a model on the checked test notes, each as the screen shows it. */
import { scoreSpans } from '../../../train/span-scores.ts';
import type { Note } from '../../project/open-project.ts';
import type { Comparison } from '../protocol.ts';
import type { Answers } from './answers.ts';
import type { Marker } from './marker.ts';

/** Undefined until a test note is checked. The model has a score once it has read them all. */
export function compare(
  notes: readonly Note[],
  marker: Marker,
  answers?: Answers,
): Comparison | undefined {
  const tests = notes.filter(({ test, spans }) => test && spans);
  if (tests.length === 0) return undefined;
  const score = (by?: Answers): Comparison['lexicon'] =>
    scoreSpans(
      tests.map(({ text, position, patient, spans = [] }) => {
        return { truth: spans, predicted: marker.marks(text, by?.get(position)), patient };
      }),
    ).strict;
  const isRead = tests.every(({ position }) => answers?.get(position));
  return { notes: tests.length, lexicon: score(), model: isRead ? score(answers) : undefined };
}
