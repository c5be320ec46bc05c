import type { Verdict } from '../../../store/records.ts';
import type { ProjectCase } from './cases.ts';

export function kindOf({ team, suggested }: Verdict): 'accepted' | 'overridden' | 'unaided' {
  if (!suggested) return 'unaided';
  return team === suggested.team ? 'accepted' : 'overridden';
}

export const ELSEWHERE = 'Another service';

/** A decision as a row of the exported table. It holds none of the notes. */
export function verdictRow(
  { referral, bounces }: ProjectCase,
  verdict: Verdict,
): Record<string, unknown> {
  const { team = ELSEWHERE, reason, time, suggested } = verdict;
  return {
    id: referral.id,
    patient: referral.patient,
    referral_date: referral.referred,
    team,
    decision: kindOf(verdict),
    reason,
    decided_at: new Date(time).toISOString(),
    suggested_team: suggested?.team,
    probability: suggested?.probability,
    plausible_teams: suggested?.plausible.join('; '),
    flagged_for_review: suggested?.review,
    earlier_bounces: bounces.map((bounce) => bounce.team).join('; '),
    model: suggested?.run,
  };
}
