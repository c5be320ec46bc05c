/** What was kept and what was left out, in counts and in words. It holds nothing of any note. */
import { count } from '../count.ts';
import type { Rules } from './options.ts';
import type { BouncingRow, Outcome } from './outcomes.ts';

export interface CaseloadSummary extends Required<Rules> {
  readonly referrals: number;
  /** Each referral is in one. `noNotes` are accepted, but have nothing to learn from. */
  readonly counts: Readonly<Record<Outcome | 'noNotes', number>>;
  /** How many notes are of a referral's own day, with no time to say which came first. */
  readonly sameDay: number;
  readonly bouncing: readonly BouncingRow[];
  readonly warnings: readonly string[];
}

/** Why referrals are left out of training and scoring, for each reason that has any. */
export function exclusions(summary: CaseloadSummary): { reason: string; referrals: number }[] {
  const { counts, extractDate } = summary;
  const days = count(summary.rejectionDays, 'day');
  return [
    { reason: `Rejected: discharged within ${days}`, referrals: counts.rejected },
    {
      reason: `Too recent to tell: made within ${days} of the extract, ${extractDate}`,
      referrals: counts.recent,
    },
    { reason: 'No team yet', referrals: counts.unassigned },
    { reason: 'Discharge date unreadable, or before the referral', referrals: counts.unclear },
    { reason: 'No notes up to the referral', referrals: counts.noNotes },
  ].filter(({ referrals }) => referrals > 0);
}

export function describeSameDay({ sameDay, sameDayNotes }: CaseloadSummary): string | undefined {
  if (sameDay === 0) return undefined;
  const notes = `${count(sameDay, 'note')} of a referral's own day, with no times to show which came first`;
  return sameDayNotes
    ? `The histories include ${notes}; leave them out if they may give the decision away.`
    : `The histories leave out ${notes}.`;
}
