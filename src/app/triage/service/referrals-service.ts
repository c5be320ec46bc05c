/** Referrals coming into the open project, from a table or as a pasted letter. */
import type { DataSource } from '../../../data/read.ts';
import { UserError } from '../../../errors.ts';
import { buildCaseload } from '../../../referrals/caseload.ts';
import { checkNotes, checkOverlap } from '../../../referrals/checks.ts';
import { referralRules, type ReferralReading, type Rules } from '../../../referrals/options.ts';
import { patientKey } from '../../../referrals/patients.ts';
import type { ReferralTable } from '../../../referrals/read.ts';
import type { ReferralColumns } from '../../../referrals/referral.ts';
import { FIRST_REFERRAL, MAX_DOCUMENTS, type StoredReferral } from '../../../store/records.ts';
import type { Put } from '../../../store/shelf.ts';
import type { OpenProject } from '../../project/open-project.ts';
import { heedStop, type Jobs } from '../../worker/jobs.ts';
import type { Report } from '../../worker/protocol.ts';
import { casesOf, changeCases } from './cases.ts';
import { mergeReferrals } from './merge.ts';

export interface ReferralPreview {
  readonly header: readonly string[];
  readonly proposed: ReferralColumns;
  /** The dates could have the day or the month first. */
  readonly orderUnclear: boolean;
}

export interface Letter {
  readonly text: string;
  /** Empty if unknown. */
  readonly patient: string;
  readonly referred: string;
}

const PAGE = 500;

/** @param from the index of the first that has changed */
function pagesOf(referrals: readonly StoredReferral[], from = 0): Put[] {
  if (referrals.length > MAX_DOCUMENTS) {
    const limit = MAX_DOCUMENTS.toLocaleString('en');
    throw new UserError(`A project holds up to ${limit} referrals; use the command line for more.`);
  }
  const pages: Put[] = [];
  for (let start = from - (from % PAGE); start < referrals.length; start += PAGE) {
    const value = referrals.slice(start, start + PAGE);
    pages.push({ kind: 'referrals', key: FIRST_REFERRAL + start, value });
  }
  return pages;
}

async function open(source: DataSource, reading?: ReferralReading): Promise<ReferralTable> {
  const { openReferrals } = await import('../../../referrals/read.ts');
  return openReferrals(source, reading, { whereToChoose: 'below' });
}

export class ReferralsService {
  constructor(
    private readonly project: () => OpenProject,
    private readonly jobs: Jobs,
  ) {}

  /** It needs no open project. */
  preview(source: DataSource): Promise<ReferralPreview> {
    return this.jobs.run(async () => {
      const { header, columns, orderUnclear } = await open(source);
      return { header, proposed: columns, orderUnclear };
    });
  }

  /** It makes the project a triage project. */
  add(source: DataSource, reading: ReferralReading, report?: Report): Promise<void> {
    return this.jobs.run(async ({ onProgress, signal }) => {
      onProgress({ stage: 'importing' });
      const project = this.project();
      const notes = await project.notes();
      checkNotes('this project', notes, () => 'under “Change columns”, or in a new project');
      const { referrals, skipped, ...origin } = await (await open(source, reading)).read();
      checkOverlap(buildCaseload(notes, referrals, referralRules.parse({})), source.name);
      const had = await casesOf(project);
      // A table of new referrals alone may lack columns that the project's earlier ones had.
      const columns = { ...had.source?.columns, ...origin.columns };
      const value = { ...origin, columns, skippedRows: skipped.slice(0, MAX_DOCUMENTS) };
      const changes: Put[] = [
        ...pagesOf(mergeReferrals(had.referrals, referrals)),
        { kind: 'referralSource', key: 0, value },
        { kind: 'settings', key: 'task', value: 'triage' },
      ];
      await heedStop(signal);
      await changeCases(project, changes, 'these referrals');
    }, report);
  }

  /** Resolves to its case number. */
  addLetter({ text, patient: typed, referred }: Letter): Promise<number> {
    return this.jobs.run(async () => {
      const project = this.project();
      const { referrals } = await casesOf(project);
      const letters = referrals.filter(({ letter }) => letter !== undefined).length;
      const patient = typed.trim() && (await this.spelling(typed.trim()));
      const referral: StoredReferral = {
        ...{ id: `Letter ${letters + 1}`, referred, test: false },
        ...(patient && { patient }),
        letter: /\S/.test(text) ? text : '',
      };
      const pages = pagesOf([...referrals, referral], referrals.length);
      await changeCases(project, pages, 'this referral');
      return FIRST_REFERRAL + referrals.length;
    });
  }

  /** Erases a referral and its letter. The patient's notes stay. */
  remove(number: number): Promise<void> {
    return this.jobs.run(async () => {
      const project = this.project();
      const { referrals } = await casesOf(project);
      const index = number - FIRST_REFERRAL;
      // A letter is still counted, so that the next does not take the id of another.
      const letter = referrals[index].letter === undefined ? undefined : '';
      const emptied = referrals.with(index, {
        id: '',
        referred: '',
        test: false,
        letter,
        removed: true,
      });
      await changeCases(project, pagesOf(emptied, index).slice(0, 1), 'this change');
    });
  }

  /** How many notes the project has of a patient whose id is being typed. */
  async countNotes(typed: string): Promise<number> {
    const key = patientKey(typed.trim());
    const notes = await this.project().notes();
    return notes.filter(({ patient, date }) => patient && date && patientKey(patient) === key)
      .length;
  }

  setRules(value: Partial<Rules>): Promise<void> {
    const change = { kind: 'settings', key: 'referralRules', value } as const;
    return changeCases(this.project(), [change], 'this setting');
  }

  /** As the project spells it, since a second spelling would be taken for another patient. */
  private async spelling(typed: string): Promise<string> {
    const { referrals } = await casesOf(this.project());
    for (const known of [referrals, await this.project().notes()]) {
      const ids = known.flatMap(({ patient }) => patient ?? []);
      const alike = [...new Set(ids)].filter((id) => patientKey(id) === patientKey(typed));
      if (alike.length > 0) return alike.length === 1 ? alike[0] : typed;
    }
    return typed;
  }
}
