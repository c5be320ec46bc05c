import { describe, expect, it } from 'vitest';
import { fileOf } from '../data/testing/read-all.ts';
import { readCaseload, type CaseloadOptions } from './open.ts';

const NOTES = 'id,patient,date,text\nn1,007,2024-01-05,Seen at home and feeling low';
const HEADER = 'patient,team,referral_date,discharge_date';

const read = (referrals: string, notes = NOTES, options?: CaseloadOptions) =>
  readCaseload(fileOf(notes), fileOf(referrals, 'referrals.csv'), options, { teams: true });

describe('columns', () => {
  it.each([
    'Patient ID,Team Name,Date of Referral,Date of Discharge',
    'NHS Number,Referred To,Referred,Discharged',
    'LocalPatientId,ServTeamTypeRefToMH,ReferralRequestReceivedDate,ServDischDate',
    'BRC_ID,accepting_service,ref_dt,disch_dt',
    'client id,service,start date,end date',
    'pat_id,Specialty,Date received,Date closed',
    'NHS No.,Team Referred To,Date Referral Received,Date of Discharge',
    'Hospital No.,Service,Ref. Date,Date closed',
  ])('are found under %s', async (header) => {
    const decoys = 'Referring Team,Discharge Reason,Date of Birth';
    const { cases } = await read(
      `${decoys},${header}\nGP,Moved,1950-01-01,007,Perinatal,2024-02-01,2024-06-01`,
    );
    expect(cases[0].referral).toMatchObject({
      patient: '007',
      team: 'Perinatal',
      referred: '2024-02-01',
      discharged: '2024-06-01',
    });
  });

  it('are asked about where two fit, and can be named', async () => {
    const table = 'patient,first team,final team,referred\n007,A,B,2024-02-01';
    await expect(read(table)).rejects.toThrow(/could each hold the teams.*--team-column/);
    const { cases, warnings } = await read(table, NOTES, { teamColumn: 'Final_Team' });
    expect(cases[0]).toMatchObject({ referral: { team: 'B' }, outcome: 'accepted' });
    expect(warnings).toEqual([expect.stringContaining('no discharge dates')]);
    await expect(read(table, NOTES, { teamColumn: 'x' })).rejects.toThrow(/no column "x"/);
  });

  it('are asked for in the terms of referrals, where the table names none', async () => {
    await expect(read('007,A,2024-02-01\n008,B,2024-02-02')).rejects.toThrow(/"referral date"/);
  });

  it('must place the notes', async () => {
    const table = `${HEADER}\n007,A,2024-02-01,`;
    await expect(read(table, 'patient,text\n007,Low')).rejects.toThrow(/has a date.*--date-column/);
    await expect(read(table.replace('007', '8'))).rejects.toThrow(/same patient ids/);
  });
});

it('accounts for every row', async () => {
  const rows = [
    '007,A,2024-02-01,2024-02-15',
    '007,A,2024-02-01,2024-02-16',
    '007,A,2024-05-17,NULL',
    '007,A,2024-05-18,9999-12-31',
    '007,,2024-06-01,',
    '007,A,2024-02-01,ask Sam',
    '007,A,2024-02-01,2024-01-01',
    '007,A,2024-01-01,',
    ',A,2024-02-01,',
    '007,A,2024-02,',
  ];
  const table = [HEADER, ...rows].join('\n');
  const { cases, summary, skipped } = await read(table);
  expect(cases.map(({ outcome }) => outcome).join(' ')).toBe(
    'rejected accepted accepted recent unassigned unclear unclear accepted',
  );
  expect(summary).toMatchObject({ extractDate: '2024-06-01', counts: { accepted: 2, noNotes: 1 } });
  expect(skipped).toEqual([
    { place: 'referrals.csv, row 10', reason: 'it names no patient' },
    { place: 'referrals.csv, row 11', reason: 'it has no day of referral' },
  ]);
  const later = await read(table, NOTES, { extractDate: '2024-12-01', rejectionDays: 15 });
  expect(later.summary.counts).toMatchObject({ rejected: 2, recent: 0, accepted: 2 });
});

it('takes a repeated row for one referral, and a wait for triage for no team', async () => {
  const bounced = '007,A,2024-02-01,2024-02-03';
  const waiting = ['Awaiting triage', 'Unallocated'].map((team) => `007,${team},2024-04-01,`);
  const { cases, summary, skipped } = await read([HEADER, bounced, bounced, ...waiting].join('\n'));
  expect(cases.map(({ outcome }) => outcome)).toEqual(['rejected', 'unassigned', 'unassigned']);
  expect(summary.bouncing).toEqual([{ team: 'A', referrals: 1, rejected: 1, passedTo: [0] }]);
  expect(skipped).toEqual([{ place: 'referrals.csv, row 3', reason: 'it repeats row 2' }]);
});

it('does not date the extract by a mistyped year, unless the tables are set in the future', async () => {
  const table = `${HEADER}\n007,A,2024-02-01,\n007,B,2204-01-20,`;
  const { cases, warnings } = await read(table);
  expect(cases[0].outcome).toBe('recent');
  expect(warnings).toEqual([expect.stringMatching(/1 date in the future.*2024-02-01/)]);
  const moved = await read(table.replace('2024', '2190'), NOTES.replace('2024', '2190'));
  expect(moved).toMatchObject({ summary: { extractDate: '2204-01-20' }, warnings: [] });
});

it('does not miss discharge dates in a table of new referrals alone', async () => {
  const table = fileOf('patient,referred\n007,2024-02-01', 'referrals.csv');
  expect((await readCaseload(fileOf(NOTES), table)).warnings).toEqual([]);
});

describe('the order of day and month', () => {
  const notesOn = (date: string) => NOTES.replace('2024-01-05', date);
  const dates = async (...args: Parameters<typeof read>) => {
    const [{ referral, notes }] = (await read(...args)).cases;
    return [notes[0].date, referral.referred];
  };

  it('is settled by either column of the referrals, and lent to the notes', async () => {
    const table = `${HEADER}\n007,A,03/04/2024,25/06/2024`;
    expect(await dates(table, notesOn('01/02/2024'))).toEqual(['2024-02-01', '2024-04-03']);
    expect((await read(table, notesOn('01/02/2024'))).warnings).toEqual([
      expect.stringContaining('day-first, like those in referrals.csv'),
    ]);
  });

  it('is lent by the notes, but never overrules what a table shows', async () => {
    const notes = notesOn('01/20/2024');
    expect(await dates(`${HEADER}\n007,A,03/04/2024,`, notes)).toEqual([
      '2024-01-20',
      '2024-03-04',
    ]);
    const dayFirst = `${HEADER}\n007,A,03/04/2024,25/06/2024`;
    expect(await dates(dayFirst, notes)).toEqual(['2024-01-20', '2024-04-03']);
  });

  it('is never guessed', async () => {
    const table = `${HEADER}\n007,A,03/04/2024,`;
    await expect(read(table)).rejects.toThrow(/--date-order day-first/);
    expect(await dates(table, NOTES, { dateOrder: 'day-first' })).toContain('2024-04-03');
    await expect(read(`${HEADER}\n007,A,13/04/2024,04/25/2024`)).rejects.toThrow(/one way/);
  });
});
