/** Decides which column of a referrals table holds what, by name and by values. */
import type { ColumnProblem } from '../data/column-error.ts';
import { findByName, type Column } from '../data/columns.ts';
import { isDate } from '../data/dates.ts';
import { isPlaceholder } from '../data/labels.ts';
import { nameRank, nameWords } from '../data/names.ts';
import type { ReferralReading } from './options.ts';
import { REFERRAL_ROLES, type ReferralColumns, type ReferralRole } from './referral.ts';

export interface ReferralChoice {
  readonly chosen: Partial<Record<ReferralRole, Column>>;
  readonly problems: (Omit<ColumnProblem, 'role'> & { role: ReferralRole })[];
}

/** What exports put where there is no date, or no team, as yet. */
const NOT_YET =
  /^([-–—.?]*|none|nil|(still )?(open|active|current|ongoing)|(un|not (yet )?|to be )(discharged|allocated|assigned|triaged)|awaiting (triage|allocation|screening)|pending|tb[acd]|(9999|2999|1900|1899|1753|0001|0000)-\d\d-\d\d\b.*|\d\d?[-/.]\d\d?[-/.](9999|2999|1900|1899|1753|0001|0000)\b.*)$/i;

export function isNotYet(cell: string): boolean {
  return isPlaceholder(cell) || NOT_YET.test(cell.trim());
}

const TEAM = '(team|service|pathway|speciali?ty|clinic|department|unit)';
const WHEN = '(date ?time|date|dttm|dt|timestamp|on|at)';

/** Patterns over `nameWords`, the more telling first. */
const PATTERNS: Record<Exclude<ReferralRole, 'referralPatient'>, RegExp[]> = {
  team: [
    /^team( ?name)?$/,
    new RegExp(`^(accept\\w+|receiving|allocated|assigned|destination|to) ?${TEAM}( name)?$`),
    new RegExp(`^(${TEAM} )?(referred ?to|accepted ?by)( ?${TEAM})?( name)?$`),
    /^(?!.* (id|code)$).*team/,
    new RegExp(`^(\\S+ )?${TEAM}( ?(name|type|desc|description))?$`),
    /^label$|team/,
  ],
  dischargeDate: [/disch|^(date )?d ?c( date)?$/, /clos(ed?|ure)|\bend(ed)?(date)?\b/, /reject/],
  referralDate: [
    new RegExp(`^(referral|referred|ref)( ?${WHEN})?$|^date ?(of )?(referral|referred)$`),
    /received/,
    /referr|\bref\b/,
    new RegExp(`^(\\S+ )?(start|open|opened)( ?${WHEN})?$|^date( ?time)?$`),
  ],
  referralId: [
    /^(referral|ref|episode|spell|service request) ?(id|identifier|number|num|no|key|ref)$|^ubrn$/,
    /^(id|referral)$/,
  ],
};

/** These name who sent the referral, or something else that the role's words also fit. */
const NOT_THE_TEAM = /referring|referrer|referred ?by|\b(from|source|previous|gp|lead|leader)\b/;

function mostlyDates({ values }: Column): boolean {
  const filled = values.filter((value) => !isNotYet(value));
  return filled.filter(isDate).length >= filled.length / 2;
}

const FITS: Record<ReferralRole, (column: Column) => boolean> = {
  referralPatient: () => true,
  team: (column) => !NOT_THE_TEAM.test(nameWords(column.written)) && !column.values.some(isDate),
  dischargeDate: (column) =>
    mostlyDates(column) &&
    !/reason|destination|method|planned|expected|\bby\b/.test(nameWords(column.written)),
  referralDate: (column) => column.values.length > 0 && mostlyDates(column),
  referralId: () => true,
};

function rank({ written }: Column, role: ReferralRole): number {
  if (role === 'referralPatient') return nameRank(written, 'patient');
  const words = nameWords(written);
  return PATTERNS[role].findIndex((pattern) => pattern.test(words)) + 1 || Infinity;
}

function guess(free: readonly Column[], role: ReferralRole): Column[] {
  const fitting = free.filter((column) => rank(column, role) < Infinity && FITS[role](column));
  const best = Math.min(...fitting.map((column) => rank(column, role)));
  return fitting.filter((column) => rank(column, role) === best);
}

/** For each role the order is: the user's choice, a remembered name, then the best fit. */
export function chooseReferralColumns(
  all: Column[],
  asked: ReferralReading,
  remembered: ReferralColumns = {},
): ReferralChoice {
  const choice: ReferralChoice = { chosen: {}, problems: [] };
  const named = (role: ReferralRole): Column[] =>
    findByName(all, asked[`${role}Column`] ?? remembered[role] ?? '');
  const taken = new Set(REFERRAL_ROLES.flatMap(named));
  for (const role of REFERRAL_ROLES) {
    const requested = asked[`${role}Column`];
    if (requested === '') continue;
    let fits = named(role);
    if (fits.length === 0 && requested === undefined) {
      const free = all.filter((column) => !taken.has(column));
      fits = guess(free, role);
    }
    for (const column of fits) taken.add(column);
    if (fits.length === 1) choice.chosen[role] = fits[0];
    else {
      const kind = fits.length > 1 ? 'ambiguous' : requested ? 'unknown' : 'missing';
      const candidates = (fits.length > 1 ? fits : all).map(({ name }) => name);
      choice.problems.push({ kind, role, requested, candidates });
    }
  }
  return choice;
}
