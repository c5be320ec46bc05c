/** Reads a referrals table, in any format that notes come in, and accounts for every row. */
import { describeProblem } from '../data/column-error.ts';
import { profileColumns, type Column } from '../data/columns.ts';
import { dependsOnOrder, describeDoubt, follow, weigh } from '../data/date-column.ts';
import { warnOfAssumptions, type Precedent } from '../data/date-column.ts';
import { readDate } from '../data/dates.ts';
import type { DateOrder } from '../data/document.ts';
import { patientOf } from '../data/documents.ts';
import { openSource } from '../data/formats/open.ts';
import { labelSpeller } from '../data/labels.ts';
import { newReport, whereFor, type DataSet, type Needs } from '../data/read.ts';
import { cellOf, isBlank, placeOf, sampleRows } from '../data/table.ts';
import type { DataSource, Row, Table, Where } from '../data/table.ts';
import { UserError } from '../errors.ts';
import { flagName } from '../option-values.ts';
import { chooseReferralColumns, isNotYet, type ReferralChoice } from './columns.ts';
import type { ReferralReading } from './options.ts';
import {
  REFERRAL_ROLES,
  type Referral,
  type ReferralColumns,
  type ReferralRole,
} from './referral.ts';
import { hasDay } from './when.ts';

export interface ReferralNeeds extends Pick<Needs, 'whereToChoose'> {
  /** Every referral need not have a team, but the table must have a column for it. */
  readonly teams?: boolean;
  /** Names to use where the table has them, and the user gave none. */
  readonly remembered?: ReferralColumns;
}

export interface ReadReferrals extends Pick<DataSet, 'skipped' | 'warnings'> {
  readonly name: string;
  readonly columns: ReferralColumns;
  readonly referrals: Referral[];
}

const CONTENTS: Record<ReferralRole, string> = {
  referralPatient: 'patient ids',
  team: 'teams',
  referralDate: 'referral dates',
  dischargeDate: 'discharge dates',
  referralId: 'referral ids',
};

/** They let the row of names be told from a title above it. */
const USUAL_NAMES = [
  ...['team', 'referred to', 'team referred to', 'referred', 'referral date', 'date of referral'],
  ...['date referral received', 'discharged', 'discharge date', 'date of discharge'],
];

interface Examined extends ReferralChoice {
  readonly table: Table;
  readonly all: Column[];
}

const isUsable = ({ chosen }: Examined): boolean =>
  Boolean(chosen.referralPatient && chosen.referralDate);

/** Opening never fails over the columns or the order of dates, so that the app can ask. */
export async function openReferrals(
  source: DataSource,
  asked: ReferralReading = {},
  needs: ReferralNeeds = {},
): Promise<ReferralTable> {
  const { name } = source;
  const report = newReport();
  const where = whereFor({ whereToChoose: needs.whereToChoose });
  const named = REFERRAL_ROLES.flatMap(
    (role) => asked[`${role}Column`] || needs.remembered?.[role] || [],
  );
  const opened = await openSource(source, {
    hints: [...USUAL_NAMES, ...named],
    sheet: asked.referralSheet,
    report,
    where: (option) => where(option.replace('--sheet', '--referral-sheet')),
  }).catch((cause: unknown) => {
    // That message tells how to lay out notes.
    if (!(cause instanceof UserError && cause.message.includes('row of column names'))) throw cause;
    throw new UserError(
      `${name} does not seem to have a row of column names; add one, with "patient", "team", "referral date" and "discharge date".`,
    );
  });
  if ('documents' in opened || opened.given) {
    throw new UserError(
      `${name} is not a table; choose one with a row for each referral: its patient, team and dates.`,
    );
  }
  const examine = async (partial: Table): Promise<Examined> => {
    const table = (await partial.complete?.()) ?? partial;
    const all = profileColumns(table.header, await sampleRows(table.rows));
    return { table, all, ...chooseReferralColumns(all, asked, needs.remembered) };
  };

  let examined = await examine(opened);
  // A workbook opens at its longest sheet, which is the notes if it holds both tables.
  const others = asked.referralSheet ? [] : (opened.sheets?.slice(1) ?? []);
  for (const sheet of others) {
    if (isUsable(examined) && examined.chosen.team) break;
    const other = await sheet.open().then(examine, () => undefined);
    if (other && isUsable(other) && (other.chosen.team || !isUsable(examined))) examined = other;
  }
  const { referralDate, dischargeDate } = examined.chosen;
  const dated = [referralDate, dischargeDate].filter((column) => column !== undefined);
  const evidence = await weigh(examined.table, ...dated);
  return new ReferralTable(name, examined, { asked, needs, evidence, report, where });
}

interface Opening {
  readonly asked: ReferralReading;
  readonly needs: ReferralNeeds;
  readonly evidence: Awaited<ReturnType<typeof weigh>>;
  readonly report: ReturnType<typeof newReport>;
  readonly where: Where;
}

export class ReferralTable {
  constructor(
    readonly name: string,
    private readonly examined: Examined,
    private readonly opening: Opening,
  ) {}

  get header(): string[] {
    return this.examined.all.map(({ name }) => name);
  }

  get columns(): ReferralColumns {
    const chosen = Object.entries(this.examined.chosen);
    return Object.fromEntries(chosen.map(([role, { name }]) => [role, name]));
  }

  /** The order that the table's own dates show, in either of their columns. */
  get order(): DateOrder | undefined {
    const orders = [...this.opening.evidence.keys()];
    return orders.length === 1 ? orders[0] : undefined;
  }

  /** Whether it has dates that turn on an order which none of them shows. */
  get orderUnclear(): boolean {
    const { referralDate, dischargeDate } = this.examined.chosen;
    const cells = [referralDate, dischargeDate].flatMap((column) => column?.values ?? []);
    return !this.order && cells.some((cell) => !isNotYet(cell) && dependsOnOrder(cell));
  }

  /** Throws if a column that is needed, or was asked for, is missing or in doubt. */
  check(): void {
    const { needs, where } = this.opening;
    const needed = (role: ReferralRole): boolean =>
      role === 'referralPatient' || role === 'referralDate' || (role === 'team' && !!needs.teams);
    const { problems, chosen, all } = this.examined;
    if (all.every(({ values }) => values.length === 0)) {
      throw new UserError(`${this.name} has column names but no referrals; add a row for each.`);
    }
    const declined = (['referralPatient', 'referralDate', 'team'] as const)
      .filter((role) => !chosen[role])
      .map((role) => ({ kind: 'missing' as const, role, candidates: this.header }));
    const problem = [...problems, ...declined].find(
      ({ kind, role }) =>
        kind === 'unknown' || needed(role) || (kind === 'ambiguous' && role !== 'referralId'),
    );
    if (!problem) return;
    const option = where(`--${flagName(problem.role)}-column`);
    throw new UserError(describeProblem(this.name, problem, CONTENTS[problem.role], option));
  }

  /** @param precedent is followed where neither the user nor the table gives the order of dates */
  async read(precedent?: Precedent): Promise<ReadReferrals> {
    this.check();
    const { name, columns } = this;
    const { table, all, chosen } = this.examined;
    const { warn, skip, skipped, warnings } = this.opening.report;
    const teams = chosen.team?.values.filter((cell) => !isNotYet(cell)) ?? [];
    const spell = labelSpeller(teams, warn);
    const taken = new Set(Object.values(chosen));
    const others = all.filter((column) => !taken.has(column));
    const dayIn = (row: Row, column?: Column): string | undefined => {
      const cell = cellOf(row, column);
      if (!column || isNotYet(cell)) return undefined;
      const order = dependsOnOrder(cell) ? this.settle(column, precedent) : 'day-first';
      const date = readDate(cell)[order];
      if (date) warnOfAssumptions(cell, column, warn);
      return date && hasDay(date) ? date : undefined;
    };

    const referrals: Referral[] = [];
    const firstPlaces = new Map<string, string>();
    let position = 0;
    for await (const row of table.rows(warn)) {
      position++;
      const patient = patientOf(cellOf(row, chosen.referralPatient).trim(), warn, 'Referrals');
      const referred = row.problem ? undefined : dayIn(row, chosen.referralDate);
      if (!patient || !referred) {
        const lacking = patient ? 'it has no day of referral' : 'it names no patient';
        skip(placeOf(row), row.problem ?? lacking);
        continue;
      }
      // A repeat would be learned twice, wait twice, or count as a bounce to its own team.
      const written = JSON.stringify(row.cells);
      const first = firstPlaces.get(written);
      if (first) {
        skip(placeOf(row), `it repeats ${first}`);
        continue;
      }
      firstPlaces.set(written, placeOf(row));
      const id = chosen.referralId ? cellOf(row, chosen.referralId).trim() : String(position);
      const team = isNotYet(cellOf(row, chosen.team)) ? undefined : spell(cellOf(row, chosen.team));
      const discharged = dayIn(row, chosen.dischargeDate);
      const unread = !discharged && !isNotYet(cellOf(row, chosen.dischargeDate));
      const rest = others
        .map((column) => [column.name, cellOf(row, column)] as const)
        .filter(([, cell]) => !isBlank(cell));
      referrals.push({
        id: id || `row-${position}`,
        patient,
        ...(team && { team }),
        referred,
        ...(discharged && { discharged }),
        ...(unread && { dischargeUnread: true }),
        ...(rest.length > 0 && { metadata: Object.fromEntries(rest) }),
      });
    }
    if (referrals.length === 0) {
      const [{ place, reason }] = skipped;
      throw new UserError(
        `No referral in ${name} could be read (${place}: ${reason}); check which columns hold the patient and the date.`,
      );
    }
    return { name, columns, referrals, skipped, warnings };
  }

  private settle(column: Column, precedent?: Precedent): DateOrder {
    const { asked, evidence, report, where } = this.opening;
    const order = asked.referralDateOrder ?? this.order;
    if (order) return order;
    if (precedent && evidence.size === 0) return follow(this.name, precedent, report.warn);
    throw new UserError(describeDoubt(this.name, column.name, evidence, where));
  }
}
