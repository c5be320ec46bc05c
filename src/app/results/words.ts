/** The sentences that more than one view says. */
import type { Outlook } from '../../review/curve.ts';
import type { Share } from '../../review/share.ts';
import type { SavedRun } from '../../store/records.ts';
import type { Interval } from '../../train/metrics.ts';
import { percent, whole } from '../format.ts';

/** What a run gives each answer for. */
export function nounOf({ summary }: SavedRun): string {
  return summary.task === 'triage' ? 'referral' : 'note';
}

export function outOf({ right, n }: Pick<Share, 'right' | 'n'>): string {
  return `${whole(right)} of ${whole(n)}`;
}

export function range({ low, high }: Interval): string {
  return `${percent(low)}–${percent(high)}`;
}

/** Claims a difference only where the two intervals do not meet. */
export function compareRanges(ours: Interval, theirs: Interval, rival: string): string {
  if (ours.low > theirs.high) return 'The model is clearly better.';
  if (ours.high < theirs.low) return `The ${rival} is clearly better, so prefer it.`;
  return 'Their likely ranges overlap, so any gap may be chance.';
}

export const TRENDS: Record<Outlook['trend'], string> = {
  rising: 'More labels would probably help',
  level: 'More labels would probably add little',
  top: 'There is little left to gain from more labels',
  unclear: 'These notes cannot tell whether more labels would help',
};

const when = new Intl.DateTimeFormat(undefined, {
  day: 'numeric',
  month: 'short',
  hour: 'numeric',
  minute: 'numeric',
});

export function dateOf(run: SavedRun): string {
  return when.format(run.created);
}
