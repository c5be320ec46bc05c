/** One row of a referrals table, or a letter that was pasted in. Dates are ISO 8601. */
export interface Referral {
  readonly id: string;
  /** Only a pasted letter may lack one. */
  readonly patient?: string;
  /** The team that it was sent to. Absent while that is undecided. */
  readonly team?: string;
  readonly referred: string;
  /** Absent while the referral is open. */
  readonly discharged?: string;
  /** Its discharge cell holds something that is no day, so its outcome cannot be told. */
  readonly dischargeUnread?: true;
  /** Only of one that was typed in: the newest note of its history, or empty. */
  readonly letter?: string;
  /** The filled cells of the other columns. */
  readonly metadata?: Record<string, string>;
}

export const REFERRAL_ROLES = [
  'referralPatient',
  'team',
  'dischargeDate',
  'referralDate',
  'referralId',
] as const;

export type ReferralRole = (typeof REFERRAL_ROLES)[number];

/** Named apart from a note's columns, so that a saved model can remember both in one record. */
export type ReferralColumns = Partial<Record<ReferralRole, string>>;
