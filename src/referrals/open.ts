/** The way in: a file of notes and a table of referrals, read together. */
import type { Columns, Document, ReadOptions } from '../data/document.ts';
import { openData, type DataSet, type DataSource } from '../data/read.ts';
import { parseOptions } from '../tasks/options.ts';
import { buildCaseload, type Caseload } from './caseload.ts';
import { checkNotes, checkOverlap } from './checks.ts';
import { referralRules, type ReferralReading, type Rules } from './options.ts';
import { openReferrals } from './read.ts';
import type { ReferralColumns } from './referral.ts';

export type CaseloadOptions = ReadOptions & ReferralReading & Partial<Rules>;

export interface CaseloadNeeds {
  /** The referrals must have a column of teams. */
  readonly teams?: boolean;
  /** The columns that a model was trained with. */
  readonly remembered?: Columns & ReferralColumns;
}

export interface ReadCaseload extends Caseload, Pick<DataSet, 'skipped' | 'warnings'> {
  /** Of both tables. */
  readonly columns: Columns & ReferralColumns;
}

export async function readCaseload(
  notesSource: DataSource,
  referralsSource: DataSource,
  options: CaseloadOptions = {},
  { teams, remembered = {} }: CaseloadNeeds = {},
): Promise<ReadCaseload> {
  const rules = parseOptions(referralRules, options);
  const { text, id, patient, date, dateOrder, sheet, label } = options;
  // A referral's label is its team, and the two tables often name the patient alike.
  const table = await openReferrals(
    referralsSource,
    { teamColumn: label, ...options },
    { teams, remembered: { referralPatient: patient, ...remembered } },
  );
  table.check();

  const data = await openData(
    notesSource,
    { text, id, patient, date, dateOrder, sheet, label: '' },
    {
      dates: true,
      datePrecedent: table.order && { name: table.name, order: table.order },
      remembered: { patient: table.columns.referralPatient, ...remembered },
    },
  );
  const notes: Document[] = [];
  for await (const note of data.documents()) notes.push(note);
  checkNotes(notesSource.name, notes, (role) => `with --${role}-column`);

  const order = data.dateOrder;
  const read = await table.read(order && { name: notesSource.name, order });
  const caseload = buildCaseload(notes, read.referrals, rules, 'dischargeDate' in read.columns);
  checkOverlap(caseload, read.name);
  const placed = (name: string, { skipped }: Pick<DataSet, 'skipped'>): DataSet['skipped'] =>
    skipped.map(({ place, reason }) => ({ place: `${name}, ${place}`, reason }));
  return {
    ...caseload,
    columns: { ...data.columns, ...read.columns },
    skipped: [...placed(notesSource.name, data), ...placed(read.name, read)],
    warnings: [...new Set([...data.warnings, ...read.warnings, ...caseload.summary.warnings])],
  };
}
