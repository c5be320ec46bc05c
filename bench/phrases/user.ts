/** The true labels, standing in for a user who sees only the mentions that the app shows. */
import type { PhraseDecision } from '../../src/phrases/bank.ts';
import { commonest } from '../../src/phrases/census.ts';
import { excerptsOf, type Waiting } from '../../src/phrases/queue.ts';
import type { PhraseReview } from '../../src/phrases/review.ts';
import type { Note } from './corpus.ts';

/** The label that at least half of the shown mentions have, with just those bounds. */
export function verdictOn(
  { mentions }: Pick<Waiting, 'mentions'>,
  notes: readonly Note[],
): string | null {
  const shown = excerptsOf(
    notes.map(({ text }) => text),
    mentions,
  );
  const { value, count } = commonest(
    shown.flatMap(
      ({ note, start, end }) =>
        notes[note].spans.find((span) => span.start === start && span.end === end)?.label ?? [],
    ),
  );
  return 2 * count >= shown.length ? value : null;
}

/** The app's order; that order as it is before any decision; and the most mentions first. */
export const ORDERS = ['learning', 'fixed', 'frequent'] as const;

export async function simulate(
  review: PhraseReview,
  notes: readonly Note[],
  order: (typeof ORDERS)[number],
  most: number,
  batch: number,
): Promise<PhraseDecision[]> {
  if (review.survey.share < 1) throw new Error('The corpus must fit in one survey.');
  const decisions: PhraseDecision[] = [];
  while (decisions.length < most) {
    const queue = await review.queue(decisions);
    if (queue.length === 0) break;
    if (order === 'frequent') queue.sort((a, b) => b.mentions.length - a.mentions.length);
    const size = Math.min(order === 'learning' ? batch : Infinity, most - decisions.length);
    for (const each of queue.slice(0, size))
      decisions.push({ text: each.candidate.text, label: verdictOn(each, notes) });
  }
  return decisions;
}
