/** The rows in front of the user: which is chosen, which are ticked, and what is suggested for each. */
import type { PhraseDecision } from '../../../phrases/bank.ts';
import type { Proposal } from '../../../phrases/review.ts';

export interface Row extends Proposal {
  /** The label that Enter gives. It never rejects: a concept must not be unmarked in passing. */
  readonly suggestion: string | undefined;
}

/** Rows after the chosen one that the user may have read already. */
const READ_AHEAD = 2;
const LIKELY = 0.8;

/** @param answers A classifier's, by key. They take the place of the encoders' vote. */
export function rowOf(proposal: Proposal, answers: ReadonlyMap<string, string>): Row {
  const { key, matched, label } = proposal;
  return { ...proposal, suggestion: matched ?? answers.get(key) ?? label };
}

export function confirmedIn(decisions: readonly PhraseDecision[]): number {
  return decisions.filter(({ label }) => label !== null).length;
}

export function isLikely({ matched, chance, suggestion }: Row): boolean {
  return matched === undefined && chance >= LIKELY && suggestion !== undefined;
}

/**
 * Takes in a new order, but leaves alone the rows that the user has read or ticked: a key must
 * never land on a phrase or a suggestion that changed under it.
 */
export function merged(
  rows: readonly Row[],
  chosen: number,
  ticked: ReadonlySet<string>,
  fresh: readonly Row[],
): Row[] {
  const lastTicked = rows.findLastIndex(({ key }) => ticked.has(key));
  const kept = rows.slice(0, Math.max(chosen + READ_AHEAD, lastTicked) + 1);
  const keys = new Set(kept.map(({ key }) => key));
  return [...kept, ...fresh.filter(({ key }) => !keys.has(key))];
}
