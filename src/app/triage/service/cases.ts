/** A triage project's cases, by number: its referrals, or without any, each note as a whole history. */
import type { Document } from '../../../data/document.ts';
import type { History } from '../../../data/history.ts';
import { describeSkipped } from '../../../data/skipped.ts';
import { tally } from '../../../group-by.ts';
import { buildCaseload, historyOf, isUsable } from '../../../referrals/caseload.ts';
import type { Case, Caseload } from '../../../referrals/caseload.ts';
import { referralRules } from '../../../referrals/options.ts';
import { FIRST_REFERRAL } from '../../../store/records.ts';
import type { DataSummary, ReferralSource, StoredReferral } from '../../../store/records.ts';
import type { ShelfChange } from '../../../store/shelf.ts';
import { withSplitColumn } from '../../../store/test-set.ts';
import type { Note, OpenProject } from '../../project/open-project.ts';

export type ProjectCase = Case<StoredReferral>;

function noteAsCase(note: Note): ProjectCase {
  const { id, patient, label: team, date: referred = '', test } = note;
  const outcome = team === undefined ? 'unassigned' : 'accepted';
  return { referral: { id, patient, team, referred, test }, outcome, notes: [note], bounces: [] };
}

export class Cases {
  private readonly caseload: Caseload<StoredReferral>;
  private readonly referred: Map<StoredReferral, ProjectCase>;
  private readonly noteCount: number;

  /** @param notes may change their markings afterwards, but not their number */
  constructor(
    private readonly notes: readonly Note[],
    readonly referrals: readonly StoredReferral[],
    readonly source: ReferralSource | undefined,
    rules: unknown,
  ) {
    const valid = referralRules.safeParse(rules).data ?? referralRules.parse({});
    const read = referrals.length > 0 ? notes : [];
    const kept = referrals.filter(({ removed }) => !removed);
    this.caseload = buildCaseload(read, kept, valid, Boolean(source?.columns.dischargeDate));
    this.referred = new Map(this.caseload.cases.map((each) => [each.referral, each]));
    this.noteCount = notes.length;
  }

  describes(notes: readonly Note[]): boolean {
    return notes === this.notes && notes.length === this.noteCount;
  }

  numbers(): number[] {
    const referred = this.referrals.flatMap(({ removed }, index) =>
      removed ? [] : FIRST_REFERRAL + index,
    );
    return this.source ? referred : [...this.notes.keys(), ...referred];
  }

  at(number: number): ProjectCase {
    if (number < FIRST_REFERRAL) return noteAsCase(this.notes[number]);
    const referral = this.referrals[number - FIRST_REFERRAL];
    return (
      this.referred.get(referral) ?? { referral, outcome: 'unassigned', notes: [], bounces: [] }
    );
  }

  history(number: number): History {
    return { ...historyOf(this.at(number)), id: String(number) };
  }

  /** Every case's label, patient and newest note, at the index of its number. */
  byNumber(): Document[] {
    const all: Document[] = [...this.notes];
    for (const index of this.referrals.keys()) {
      const { referral, outcome, notes } = this.at(FIRST_REFERRAL + index);
      const { id, patient, team } = referral;
      const label = outcome === 'accepted' ? team : undefined;
      all[FIRST_REFERRAL + index] = { id, patient, label, text: notes[0]?.text ?? '' };
    }
    return all;
  }

  forTraining(): History[] {
    return this.numbers()
      .filter((number) => isUsable(this.at(number)))
      .map((number) =>
        withSplitColumn({ ...this.history(number), test: this.at(number).referral.test }),
      );
  }

  /** Undefined without a table of referrals. */
  overview(): Pick<DataSummary, 'training' | 'referrals'> | undefined {
    if (!this.source) return undefined;
    const { name, columns } = this.source;
    const { cases, summary } = this.caseload;
    const usable = cases.filter(isUsable).map(({ referral }) => referral);
    const counts = tally(usable.map(({ team = '' }) => team));
    const teams = Array.from(counts, ([label, count]) => ({ label, count }));
    teams.sort((a, b) => b.count - a.count);
    const test = usable.filter((referral) => referral.test).length;
    const warnings = [
      ...describeSkipped(this.source.skippedRows),
      ...this.source.warnings,
      ...summary.warnings,
    ];
    return {
      training: { noun: 'referral', labels: teams.length, train: usable.length - test, test },
      referrals: { ...summary, name, columns, teams, warnings },
    };
  }
}

const built = new WeakMap<OpenProject, Promise<Cases>>();

async function load(project: OpenProject): Promise<Cases> {
  const { shelf } = project;
  return new Cases(
    await project.notes(),
    (await shelf.all('referrals')).flatMap(([, page]) => page),
    await shelf.get('referralSource', 0),
    await shelf.get('settings', 'referralRules'),
  );
}

/** They are built again only when the notes, the referrals or the rules have changed. */
export async function casesOf(project: OpenProject): Promise<Cases> {
  const cases = await built.get(project)?.catch(() => undefined);
  if (cases?.describes(await project.notes())) return cases;
  const loading = load(project);
  built.set(project, loading);
  return loading;
}

/** The way to change the referrals or the rules. */
export async function changeCases(
  project: OpenProject,
  changes: readonly ShelfChange[],
  what: string,
): Promise<void> {
  await project.shelf.write(changes, what);
  built.delete(project);
}
