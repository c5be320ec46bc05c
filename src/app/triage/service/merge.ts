/** How a further table of referrals meets those that a project has. */
import { labelKey } from '../../../data/labels.ts';
import { patientKey } from '../../../referrals/patients.ts';
import type { Referral } from '../../../referrals/referral.ts';
import { dayOf } from '../../../referrals/when.ts';
import type { StoredNote, StoredReferral } from '../../../store/records.ts';
import { withTestSet } from '../../../store/test-set.ts';

const occasion = ({ patient, referred }: Referral): string => `${dayOf(referred)} ${patient}`;

/**
 * A later export repeats its old rows, by then with their teams and discharges. So a row of the same
 * patient and day is the same referral, which keeps its place, its side of the split and its verdict.
 */
export function mergeReferrals(
  had: readonly StoredReferral[],
  read: readonly Referral[],
): StoredReferral[] {
  const teams = new Map(had.map(({ team }) => [labelKey(team ?? ''), team]));
  const unclaimed = new Map<string, number[]>();
  for (const [index, referral] of had.entries()) {
    if (!unclaimed.get(occasion(referral))?.push(index)) unclaimed.set(occasion(referral), [index]);
  }
  const all = [...had];
  let left = read.map((each) => ({
    ...each,
    team: teams.get(labelKey(each.team ?? '')) ?? each.team,
  }));
  // A patient can have several in a day, so the surest matches are made first.
  for (const same of [['id', 'team'], ['team'], ['id'], []] as const) {
    left = left.filter((referral) => {
      const candidates = unclaimed.get(occasion(referral)) ?? [];
      const at = candidates.findIndex((i) => same.every((key) => had[i][key] === referral[key]));
      if (at < 0) return true;
      const [index] = candidates.splice(at, 1);
      all[index] = updated(had[index], referral);
      return false;
    });
  }
  return [
    ...all,
    ...withSides(
      left,
      all.filter(({ removed }) => !removed),
    ),
  ];
}

/** A table that lacks a column must not erase what an earlier one said. */
function updated(old: StoredReferral, row: Referral): StoredReferral {
  const { team = old.team, discharged = old.discharged, dischargeUnread } = row;
  return { ...old, ...row, team, discharged, dischargeUnread };
}

/** The test set is drawn by patient alone. Training then bars any history that repeats a test one. */
function withSides(added: readonly Referral[], had: readonly StoredReferral[]): StoredReferral[] {
  const standIn = (referral: Referral, test = false): StoredNote => {
    const { id, patient = id, team, metadata } = referral;
    return { id, text: patientKey(patient), label: team, metadata, test };
  };
  const drawn = withTestSet(
    added.map((referral) => standIn(referral)),
    had.map((referral) => standIn(referral, referral.test)),
  );
  return added.map((referral, i) => ({ ...referral, test: drawn[i].test }));
}
