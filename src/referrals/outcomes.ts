/** What became of each referral, and where a rejected one went next. */
import type { Rules } from './options.ts';
import type { Referral } from './referral.ts';
import { daysBetween } from './when.ts';

/** Only an accepted referral says which team was right. */
export type Outcome = 'accepted' | 'rejected' | 'recent' | 'unassigned' | 'unclear';

/** A rejected referral counts as passed on if the patient's next follows it within this many days. */
export const BOUNCE_DAYS = 30;

/** @param extractDate absent where discharges are not recorded, so that waiting would show nothing */
export function outcomeOf(
  { team, referred, discharged, dischargeUnread }: Referral,
  { rejectionDays, extractDate }: Pick<Rules, 'rejectionDays' | 'extractDate'>,
): Outcome {
  if (team === undefined) return 'unassigned';
  const stay = discharged === undefined ? Infinity : daysBetween(referred, discharged);
  if (dischargeUnread || stay < 0) return 'unclear';
  if (stay <= rejectionDays) return 'rejected';
  return extractDate && daysBetween(referred, extractDate) <= rejectionDays ? 'recent' : 'accepted';
}

/** A referral that its team rejected. */
export interface Bounce {
  readonly id: string;
  readonly team: string;
  readonly referred: string;
  readonly discharged: string;
  /** The team of the patient's next referral, if that came soon enough and has one. */
  readonly passedTo?: string;
}

export function bounceOf(
  { id, team = '', referred, discharged = '' }: Referral,
  next?: Referral,
): Bounce {
  const passedTo = next && daysBetween(referred, next.referred) <= BOUNCE_DAYS && next.team;
  return { id, team, referred, discharged, ...(passedTo && { passedTo }) };
}

export interface BouncingRow {
  readonly team: string;
  readonly referrals: number;
  readonly rejected: number;
  /** How many of the rejected went to each team, in the order of the rows. */
  readonly passedTo: readonly number[];
}

/** A row for every team, in alphabetical order. */
export function bouncingTable(
  referrals: readonly Referral[],
  bounces: readonly Bounce[],
): BouncingRow[] {
  const teams = [...new Set(referrals.flatMap(({ team }) => team ?? []))].sort();
  const places = new Map<string | undefined, number>(teams.map((team, at) => [team, at]));
  const rows = teams.map((team) => ({
    team,
    referrals: 0,
    rejected: 0,
    passedTo: teams.map(() => 0),
  }));
  for (const { team } of referrals) {
    const at = places.get(team);
    if (at !== undefined) rows[at].referrals++;
  }
  for (const { team, passedTo } of bounces) {
    const [from = 0, to] = [places.get(team), places.get(passedTo)];
    rows[from].rejected++;
    if (to !== undefined) rows[from].passedTo[to]++;
  }
  return rows;
}
