/** The way in: opens a file or a folder of notes as a stream of documents, in a worker or in Node. */
import { UserError } from '../errors.ts';
import type { Report } from './annotations/types.ts';
import { ColumnError, type ColumnProblem } from './column-error.ts';
import { chooseColumns, profileColumns, type Choice, type Column } from './columns.ts';
import { hasUnclearOrder } from './date-column.ts';
import type { Columns, Document, ReadOptions } from './document.ts';
import { documentReader } from './documents.ts';
import { openSource } from './formats/open.ts';
import { nameRank } from './names.ts';
import { ROLES, sampleRows } from './table.ts';
import type { DataFile, DataFolder, DataSource, Role, Table, Where } from './table.ts';

export { ColumnError, type DataFile, type DataFolder, type DataSource };
export { pastedData } from './pasted.ts';

export interface Needs {
  /** A table must have a label column. */
  label?: boolean;
  /** Dates whose order of day and month is unclear stop the reading, rather than being left out. */
  dates?: boolean;
  /** Every column matters, as when converting, so each doubt about one gives a warning. */
  everything?: boolean;
  /** The columns that a model was trained with: used where the file has them and none is named. */
  remembered?: Columns;
  /** Messages say this, as in "under Columns", where they would name a command-line option. */
  whereToChoose?: string;
}

export interface SkippedRow {
  /** As in "row 7", "scan.pdf" or "a.ann, line 3". */
  place: string;
  reason: string;
}

export interface DataSet {
  format: string;
  /** As resolved. */
  columns: Columns;
  /** Streams from the top at each call. A fault far down the file is thrown when it is reached. */
  documents(): AsyncIterable<Document>;
  /** Like `warnings`, it fills while `documents()` runs. */
  skipped: SkippedRow[];
  warnings: string[];
}

export interface TablePreview {
  header: string[];
  /** The best fits for each role. Where there are several, none is proposed. */
  candidates: Record<Role, string[]>;
  proposed: Columns;
  /** Columns whose dates could be day or month first. Choosing one needs `dateOrder`. */
  unclearDates: string[];
}

const MAX_WARNINGS = 100;

export async function openData(
  source: DataSource,
  options: ReadOptions = {},
  needs: Needs = {},
): Promise<DataSet> {
  const { name } = source;
  const { dateOrder, sheet, ...asked } = options;
  const remembered = needs.remembered ?? {};
  const skipped: SkippedRow[] = [];
  const warnings: string[] = [];
  const report: Report = {
    warn(warning) {
      if (warnings.length > MAX_WARNINGS || warnings.includes(warning)) return;
      warnings.push(warnings.length < MAX_WARNINGS ? warning : 'Further warnings are not shown.');
    },
    skip: (place, reason) => void skipped.push({ place, reason }),
  };
  const where = whereFor(needs);
  const hints = [asked, remembered].flatMap(Object.values).filter(Boolean);
  const opened = await openSource(source, { hints, sheet, report, where });
  const skippedOnOpening = skipped.length;
  const dataSet = (columns: Columns, read: () => AsyncIterable<Document>): DataSet => ({
    format: opened.format,
    columns,
    skipped,
    warnings,
    documents() {
      skipped.length = skippedOnOpening;
      return read();
    },
  });
  if ('documents' in opened) {
    if (Object.values(asked).some(Boolean)) {
      report.warn(`${name} has no columns, so the column options were not used.`);
    }
    return dataSet({}, () => opened.documents());
  }

  const { all, chosen, problems } = await examine(name, opened, asked, remembered);
  if (!asked.text && isLexicon(all)) {
    throw new UserError(
      `${name} seems to be a list of terms and their synonyms, not notes; choose a file of notes, or name a column ${where('--text-column')}.`,
    );
  }
  if (needs.label && !chosen.label && !asked.label && opened.given && !opened.choosable) {
    throw new UserError(
      `${name} has no labels; put the notes in one sub-folder for each label, or in a table with a label column.`,
    );
  }
  for (const problem of problems) {
    const error = new ColumnError(name, problem, where);
    if (stopsReading(problem, asked, needs)) throw error;
    if (needs.everything && problem.kind === 'ambiguous') report.warn(error.message);
  }
  const guessed = (needs.label || needs.everything) && !asked.label && !remembered.label;
  if (guessed && chosen.label && nameRank(chosen.label.name, 'label') > 0) {
    report.warn(
      opened.given
        ? "Labels were taken from the sub-folders' names."
        : `Labels were taken from the column "${chosen.label.name}".`,
    );
  }
  const dates = { order: dateOrder, strict: needs.dates === true || Boolean(asked.date), where };
  return dataSet(
    namesOf(chosen),
    documentReader({ name, table: opened, all, chosen, dates, report }),
  );
}

/** Never fails over the choice of columns, so that the app can ask. Undefined if there are none. */
export async function previewTable(source: DataSource): Promise<TablePreview | undefined> {
  const table = await openSource(source, {
    hints: [],
    report: { warn() {}, skip() {} },
    where: whereFor({}),
  });
  if ('documents' in table || (table.given && !table.choosable)) return undefined;
  const { all, candidates, chosen } = await examine(source.name, table, {}, {});
  const unclearDates: string[] = [];
  for (const column of all)
    if (await hasUnclearOrder(table, column)) unclearDates.push(column.name);
  const header = all.map(({ name }) => name);
  return { header, candidates, proposed: namesOf(chosen), unclearDates };
}

async function examine(
  name: string,
  table: Table,
  asked: Columns,
  remembered: Columns,
): Promise<Choice & { all: Column[] }> {
  const sample = table.given ? [] : await sampleRows(table.rows);
  if (!table.given && sample.length === 0) {
    throw new UserError(`${name} has column names but no notes; add a row for each note.`);
  }
  const all = profileColumns(table.header, sample);
  if (!table.given) return { all, ...chooseColumns(all, asked, remembered) };

  // Nothing is guessed here, and a column that the user gives a role leaves the one it had.
  const columns: Columns = {};
  for (const role of ROLES) {
    const usual = table.header.includes(remembered[role] ?? '')
      ? remembered[role]
      : table.given[role];
    columns[role] = asked[role] ?? (Object.values(asked).includes(usual) ? '' : (usual ?? ''));
  }
  return { all, ...chooseColumns(all, columns, {}) };
}

function whereFor({ whereToChoose }: Needs): Where {
  return (options) => whereToChoose ?? `with ${options}`;
}

function isLexicon(all: Column[]): boolean {
  return (
    all.some(({ name }) => /^synonyms?$/i.test(name)) &&
    all.every(({ name }) => nameRank(name, 'text') === Infinity)
  );
}

function stopsReading({ kind, role }: ColumnProblem, asked: Columns, needs: Needs): boolean {
  if (role === 'text' || asked[role]) return true;
  if (role === 'label') return needs.label === true;
  return role !== 'date' && kind === 'ambiguous';
}

function namesOf(chosen: Choice['chosen']): Columns {
  return Object.fromEntries(Object.entries(chosen).map(([role, { name }]) => [role, name]));
}
