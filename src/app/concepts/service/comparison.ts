/** The lexicon and a model on the checked test notes, each as the screen would show it. */
import { scoreSpans } from '../../../train/span-scores.ts';
import type { Note } from '../../project/open-project.ts';
import type { Comparison } from '../protocol.ts';
import type { Readings } from './answers.ts';
import type { Marker } from './marker.ts';

/** Undefined until a test note is checked. The model has scores once it has read them all. */
export function compare(
  notes: readonly Note[],
  marker: Marker,
  model?: Record<'alone' | 'joined', Readings>,
): Comparison | undefined {
  const tests = notes.filter(({ test, spans }) => test && spans);
  if (tests.length === 0) return undefined;
  const score = (by?: Readings): Comparison['lexicon'] =>
    scoreSpans(
      tests.map(({ text, position, patient, spans = [] }) => {
        return { truth: spans, predicted: marker.marks(text, by?.get(position)), patient };
      }),
    ).strict;
  const isRead = model && tests.every(({ position }) => model.alone.get(position));
  return {
    notes: tests.length,
    lexicon: score(),
    ...(isRead && { alone: score(model.alone), joined: score(model.joined) }),
  };
}
