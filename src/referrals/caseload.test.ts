import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitDocuments } from '../train/splits.ts';
import { inNotes } from './answers.ts';
import { buildCaseload, historyOf, isUsable } from './caseload.ts';
import { referralRules } from './options.ts';

const RULES = referralRules.parse({ extractDate: '2030-01-01' });
const SEEDED = { seed: 7, numRuns: 100 };
const HOUR = 3_600_000;

const note = (id: string, date?: string, patient = 'p') => ({ id, text: id, patient, date });
const seen = (dates: (string | undefined)[], referred: string, rules = RULES) =>
  buildCaseload(
    dates.map((date) => note(String(date), date)),
    [{ id: 'r', patient: 'p', referred }],
    rules,
  ).cases[0].notes.map(({ id }) => id);

it('reads notes up to the referral, newest first, by the finest time that both have', () => {
  const day = ['2024-03-09T08:00:00', '2024-03-10', '2024-03-09', '2024-03-09T17:00:00', undefined];
  expect(seen(day, '2024-03-09T12:00:00')).toEqual(['2024-03-09T08:00:00', '2024-03-09']);
  expect(seen(day, '2024-03-09')).toHaveLength(3);
  expect(seen(day, '2024-03-09T00:00:00Z')).toHaveLength(3);
  expect(seen(day, '2024-03-09T12:00:00', { ...RULES, sameDayNotes: false })).toEqual([day[0]]);
  const zoned = ['2024-03-10T00:30:00+02:00', '2024-03-09T20:00:00-05:00'];
  expect(seen(zoned, '2024-03-09T23:00:00Z')).toEqual([zoned[0]]);
  expect(seen(['2023', '2024', '2024-02', '2024-03'], '2024-03-09')).toEqual(['2024-02', '2023']);
});

it('matches ids that lost their zeros, unless that could merge two people', () => {
  const notes = ['007', '943 476 5919', '01', '001'].map((id) => note(id, '2024-01-01', id));
  const referrals = ['7', '9434765919', '1', '01'].map((patient) => ({
    id: patient,
    patient,
    referred: '2024-02-01',
  }));
  const { cases, summary } = buildCaseload(notes, referrals, RULES);
  const found = cases.map((each) => each.notes.map(({ id }) => id));
  expect(found).toEqual([['007'], ['943 476 5919'], [], ['01']]);
  expect(summary.warnings.join()).toMatch(/2 patients.*were matched.*2 patients.*kept apart/);
});

it('gives each referral its earlier bounces, and counts who passes to whom', () => {
  const referrals = [
    ['c', 'p', 'C', '2024-03-20'],
    ['a', 'p', 'A', '2024-01-01', '2024-01-05'],
    ['b', 'p', 'B', '2024-01-31', '2024-02-02'],
    ['e', 'q', 'C', '2024-01-01'],
    ['d', 'q', 'A', '2024-01-01', '2024-01-01'],
  ].map(([id, patient, team, referred, discharged]) => ({
    id,
    patient,
    team,
    referred,
    discharged,
  }));
  const { cases, summary } = buildCaseload([], referrals, RULES);
  expect(cases.map(({ bounces }) => bounces.map(({ id }) => id).join(''))).toEqual([
    'ba',
    '',
    'a',
    'd',
    '',
  ]);
  expect(summary.bouncing).toEqual([
    { team: 'A', referrals: 2, rejected: 2, passedTo: [0, 1, 1] },
    { team: 'B', referrals: 1, rejected: 1, passedTo: [0, 0, 0] },
    { team: 'C', referrals: 2, rejected: 0, passedTo: [0, 0, 0] },
  ]);
});

/** Hours from the start of 2024, written in any zone. */
const moment = fc.record({ hour: fc.nat(24 * 20), zone: fc.integer({ min: -11, max: 12 }) });
const written = ({ hour, zone }: { hour: number; zone: number }) =>
  new Date(Date.UTC(2024, 0, 1, 0, 30) + (hour + zone) * HOUR).toISOString().slice(0, 19) +
  `${zone < 0 ? '-' : '+'}${String(Math.abs(zone)).padStart(2, '0')}:00`;
const person = fc.nat(25);
const tables = fc.record({
  notes: fc.array(fc.record({ person, at: moment }), { minLength: 80, maxLength: 160 }),
  referrals: fc.array(
    fc.record({ person, at: moment, team: fc.constantFrom('A', 'B'), zeros: fc.nat(1) }),
    { minLength: 40, maxLength: 80 },
  ),
  daysOnly: fc.boolean(),
  seed: fc.nat(),
});

it('lets no later note, no other patient and no test patient into training', () => {
  let tested = 0;
  fc.assert(
    fc.property(tables, ({ notes, referrals, daysOnly, seed }) => {
      const dateOf = (at) =>
        written(daysOnly ? { ...at, zone: 0 } : at).slice(0, daysOnly ? 10 : 99);
      const clock = ({ hour }) => (daysOnly ? Math.floor(hour / 24) : hour);
      const { cases } = buildCaseload(
        notes.flatMap(({ person, at }, i) =>
          [`${person}`, `0${person}`].map((patient) => ({
            ...note(`<${i}>`, dateOf(at), patient),
            text: `<${i}> ${patient}`,
          })),
        ),
        referrals.map(({ person, at, team, zeros }, i) => ({
          id: String(i),
          patient: '0'.repeat(zeros) + person,
          team,
          referred: dateOf(at),
        })),
        RULES,
      );
      const histories = cases.filter(isUsable).map(historyOf);
      for (const { id, text } of histories) {
        const { person, at } = referrals[+id];
        const inside = Array.from(text.matchAll(/<(\d+)>/g), ([, i]) => notes[+i]);
        const due = notes.filter((own) => own.person === person && clock(own.at) <= clock(at));
        expect(new Set(inside)).toEqual(new Set(due));
        const times = inside.map((own) => clock(own.at));
        expect(times).toEqual(times.toSorted((a, b) => b - a));
      }
      const { train, test } = splitDocuments(histories, { seed, holdout: 0.3 });
      const learned = new Set(train.map(({ id }) => referrals[+id].person));
      expect(test.filter(({ id }) => learned.has(referrals[+id].person))).toEqual([]);
      tested += test.length;
    }),
    SEEDED,
  );
  expect(tested).toBeGreaterThan(500);
});

it('puts any stretch of a history back into its notes, whatever their characters', () => {
  const texts = fc.array(fc.string({ unit: 'binary', minLength: 1 }), { minLength: 1 });
  fc.assert(
    fc.property(texts, fc.nat(), fc.nat(), (texts, a, b) => {
      const notes = texts.map((text, i) => ({ id: String(i), text }));
      const referral = { id: 'r', referred: '2024-01-01' };
      const history = historyOf({ referral, notes, outcome: 'unassigned', bounces: [] });
      const points = [...history.text];
      const start = a % points.length;
      const end = start + 1 + (b % (points.length - start));
      const pieces = inNotes([{ start, end, label: 'A', weight: 1 }], history.notes!);
      const inSome = (at: number) => history.notes!.some((own) => own.start <= at && at < own.end);
      expect(pieces.flatMap((own) => [...texts[own.index]].slice(own.start, own.end))).toEqual(
        points.filter((_, at) => at >= start && at < end && inSome(at)),
      );
    }),
    SEEDED,
  );
});
