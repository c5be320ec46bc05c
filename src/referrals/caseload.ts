/** Referrals joined to their patients' notes: what a triage model learns from and is asked about. */
import { count } from '../count.ts';
import type { Document } from '../data/document.ts';
import { joinNotes, type History } from '../data/history.ts';
import { isTooLong, MAX_NOTE_LENGTH } from '../data/limits.ts';
import { UserError } from '../errors.ts';
import { groupBy } from '../group-by.ts';
import type { Rules } from './options.ts';
import { bounceOf, bouncingTable, outcomeOf, type Bounce, type Outcome } from './outcomes.ts';
import { matchPatients, patientKey } from './patients.ts';
import type { Referral } from './referral.ts';
import type { CaseloadSummary } from './summary.ts';
import {
  DAY_MILLISECONDS,
  dayOf,
  hasDay,
  instantOf,
  mixesZones,
  newestFirst,
  timingOf,
} from './when.ts';

export interface Case<Own extends Referral = Referral> {
  readonly referral: Own;
  readonly outcome: Outcome;
  /** Up to the referral, newest first. */
  readonly notes: readonly Document[];
  /** The patient's earlier referrals that were rejected, newest first. */
  readonly bounces: readonly Bounce[];
}

export interface Caseload<Own extends Referral = Referral> {
  /** One for every referral, in order. */
  readonly cases: readonly Case<Own>[];
  readonly summary: CaseloadSummary;
}

type Placed = Document & Required<Pick<Document, 'patient' | 'date'>>;

const isPlaced = (note: Document): note is Placed => Boolean(note.patient && note.date);

/** @param recordsDischarges false for a table with no such column, whose referrals all stand */
export function buildCaseload<Own extends Referral>(
  notes: readonly Document[],
  referrals: readonly Own[],
  rules: Rules,
  recordsDischarges = true,
): Caseload<Own> {
  const placed = notes.filter(isPlaced);
  const byPatient = groupBy(newestFirst(placed), ({ patient }) => patient);
  const matching = matchPatients(
    referrals.flatMap(({ patient }) => patient ?? []),
    byPatient.keys(),
  );
  const { latest, ahead } = latestDay(placed, referrals);
  const extractDate = rules.extractDate ?? latest;
  const judging = { ...rules, extractDate: recordsDischarges ? extractDate : undefined };
  const outcomes = new Map(referrals.map((each) => [each, outcomeOf(each, judging)]));
  const { all: bounces, before } = findBounces(referrals, outcomes);

  const sameDay = new Set<Document>();
  let mixedZones = false;
  const cases = Array.from(outcomes, ([referral, outcome]): Case<Own> => {
    const { patient = '', referred, letter } = referral;
    const earlier = (byPatient.get(matching.inNotes.get(patient) ?? '') ?? []).filter((note) => {
      const timing = timingOf(note.date, referred);
      mixedZones ||= mixesZones(note.date, referred);
      if (timing === 'same-day') sameDay.add(note);
      return timing === 'before' || (timing === 'same-day' && rules.sameDayNotes);
    });
    const pasted = letter ? [{ id: 'Pasted letter', date: referred, text: letter }] : [];
    return {
      referral,
      outcome,
      notes: [...pasted, ...earlier],
      bounces: before.get(referral) ?? [],
    };
  });

  const counts = { accepted: 0, rejected: 0, recent: 0, unassigned: 0, unclear: 0, noNotes: 0 };
  for (const { outcome, notes } of cases) {
    counts[outcome === 'accepted' && notes.length === 0 ? 'noNotes' : outcome]++;
  }
  const unplaced = notes.length - placed.length;
  const warnings = [
    !recordsDischarges &&
      counts.unassigned < referrals.length &&
      'The referrals have no discharge dates, so every one that has a team counts as accepted.',
    ahead > 0 &&
      !rules.extractDate &&
      `The tables have ${count(ahead, 'date')} in the future, so the extract was dated ${latest}, by the rest; check for typing mistakes.`,
    unplaced > 0 &&
      `Left ${count(unplaced, 'note')} out of the histories for having no date or no patient.`,
    matching.respelled > 0 &&
      `The ids of ${count(matching.respelled, 'patient')} differ between the tables only in leading zeros, spacing or case, and were matched.`,
    matching.keptApart > 0 &&
      `The ids of ${count(matching.keptApart, 'patient')} differ from another's only in leading zeros, spacing or case; their notes were kept apart.`,
    mixedZones &&
      'Only some times have a zone, so those were compared as the clock showed them; give both tables zones, or neither.',
  ].filter((warning) => typeof warning === 'string');
  return {
    cases,
    summary: {
      ...{ ...rules, extractDate, referrals: referrals.length, counts, warnings },
      sameDay: sameDay.size,
      bouncing: bouncingTable(referrals, bounces),
    },
  };
}

/** Whether a model may learn from it or be scored on it. */
export function isUsable({ outcome, notes }: Case): boolean {
  return outcome === 'accepted' && notes.length > 0;
}

/** Only an accepted referral has a label. */
export function historyOf({ referral, outcome, notes }: Case): History {
  const { id, patient, team, referred, metadata } = referral;
  const joined = joinNotes(notes);
  if (isTooLong(joined.text)) {
    throw new UserError(
      `The history of referral ${id} is over the limit of ${MAX_NOTE_LENGTH.toLocaleString('en')} characters; leave out that patient's oldest notes.`,
    );
  }
  return {
    id,
    ...joined,
    ...(outcome === 'accepted' && { label: team }),
    // Ids that only look alike keep their own notes, but might be one person, so they split as one.
    ...(patient !== undefined && { patient: patientKey(patient) }),
    date: referred,
    ...(metadata && { metadata }),
  };
}

/**
 * A pasted letter is no part of the extract, and says nothing of when that was taken. Nor does a date
 * in the future, which would make every recent referral count as accepted; `ahead` counts those.
 */
function latestDay(
  notes: readonly Placed[],
  referrals: readonly Referral[],
): { latest: string; ahead: number } {
  const days = [
    ...notes.map(({ date }) => date),
    ...referrals.flatMap(({ referred, discharged = '', letter }) =>
      letter === undefined ? [referred, discharged] : [],
    ),
  ]
    .filter(hasDay)
    .map(dayOf);
  // It is already tomorrow in some zones.
  const tomorrow = dayOf(new Date(Date.now() + DAY_MILLISECONDS).toISOString());
  const past = days.filter((day) => day <= tomorrow);
  // De-identified tables may have had their dates moved into the future.
  const trusted = past.length > days.length / 2 ? past : days;
  return {
    latest: trusted.reduce((latest, day) => (day > latest ? day : latest), ''),
    ahead: days.length - trusted.length,
  };
}

function findBounces(
  referrals: readonly Referral[],
  outcomes: Map<Referral, Outcome>,
): { all: Bounce[]; before: Map<Referral, Bounce[]> } {
  const all: Bounce[] = [];
  const before = new Map<Referral, Bounce[]>();
  const isRejected = (referral: Referral): boolean => outcomes.get(referral) === 'rejected';
  const known = referrals.filter(({ patient }) => patient !== undefined);
  for (const own of groupBy(known, ({ patient = '' }) => patient).values()) {
    // Of two made on one day, the rejected one came first.
    own.sort(
      (a, b) => instantOf(a.referred) - instantOf(b.referred) || +isRejected(b) - +isRejected(a),
    );
    let earlier: Bounce[] = [];
    for (const [at, referral] of own.entries()) {
      before.set(referral, earlier);
      if (!isRejected(referral)) continue;
      earlier = [bounceOf(referral, own[at + 1]), ...earlier];
      all.push(earlier[0]);
    }
  }
  return { all, before };
}
