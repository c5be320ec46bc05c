/** The way in: opens a file or a folder of notes as a stream of documents, in a worker or in Node. */
import { isUserError, UserError } from '../errors.ts';
import { recognisePairs } from './annotations/pairs.ts';
import type { Report } from './annotations/types.ts';
import { ColumnError, type ColumnProblem } from './column-error.ts';
import {
  chooseColumns,
  isNamedLabels,
  profileColumns,
  type Choice,
  type Column,
} from './columns.ts';
import { hasUnclearOrder, type DateRules, type Precedent } from './date-column.ts';
import type { Columns, DateOrder, Document, ReadOptions } from './document.ts';
import { documentReader } from './documents.ts';
import { openSource } from './formats/open.ts';
import { findSeparator, hasUnclearLists } from './label-column.ts';
import { BRACKETS } from './label-lists.ts';
import { atMost, TooManyDocuments } from './limits.ts';
import { nameRank } from './names.ts';
import { namedByRow, withRows } from './places.ts';
import type { TablePreview } from './preview.ts';
import { ROLES, sampleRows } from './table.ts';
import type { DataFile, DataFolder, DataSource, Table, Where } from './table.ts';

export {
  ColumnError,
  TooManyDocuments,
  type DataFile,
  type DataFolder,
  type DataSource,
  type TablePreview,
};
export { pastedData } from './pasted.ts';

export interface Needs {
  /** A table must have a label column. */
  label?: boolean;
  /** A table of marked pairs must have one. In any other, none is guessed. */
  pairLabel?: boolean;
  /** Dates whose order of day and month is unclear stop the reading, rather than being left out. */
  dates?: boolean;
  /** Is followed where the file's own dates do not show their order. */
  datePrecedent?: Precedent;
  /** Every column matters, as when converting, so each doubt about one gives a warning. */
  everything?: boolean;
  /** The columns that a model was trained with: used where the file has them and none is named. */
  remembered?: Columns;
  /** Messages say this, as in "under Columns", where they would name a command-line option. */
  whereToChoose?: string;
  /** Each note has its `row`. A table's skipped rows count, so that the rest still match. */
  placed?: boolean;
  /** That place stands for each note's id, and for those of its questions. */
  numbered?: boolean;
  /** One more is refused with `TooManyDocuments`: on opening if a quick count proves it. */
  maxDocuments?: number;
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
  /** Of day and month. Known once `documents()` has met a date that turns on it. */
  readonly dateOrder?: DateOrder;
}

const MAX_WARNINGS = 100;

/** Gathers what a reader has to say, each warning once. */
export function newReport(): Report & Pick<DataSet, 'skipped' | 'warnings'> {
  const skipped: SkippedRow[] = [];
  const warnings: string[] = [];
  return {
    skipped,
    warnings,
    warn(warning) {
      if (warnings.length > MAX_WARNINGS || warnings.includes(warning)) return;
      warnings.push(warnings.length < MAX_WARNINGS ? warning : 'Further warnings are not shown.');
    },
    skip: (place, reason) => void skipped.push({ place, reason }),
  };
}

export async function openData(
  source: DataSource,
  options: ReadOptions = {},
  needs: Needs = {},
): Promise<DataSet> {
  const { name } = source;
  const { dateOrder, sheet, labelSeparator, ...asked } = options;
  const { labelSeparator: trainedWith, ...remembered } = needs.remembered ?? {};
  let separator = labelSeparator ?? trainedWith;
  const report = newReport();
  const { skipped, warnings } = report;
  const where = whereFor(needs);
  const hints = [asked, remembered].flatMap(Object.values).filter(Boolean);
  const opened = await openSource(source, {
    hints,
    sheet,
    several: Boolean(separator),
    report,
    where,
  });
  const skippedOnOpening = skipped.length;
  const { numbered, placed = numbered, maxDocuments } = needs;
  const strict = needs.dates === true || Boolean(asked.date);
  const dates: DateRules = { order: dateOrder, precedent: needs.datePrecedent, strict, where };
  const dataSet = (columns: Columns, read: () => AsyncIterable<Document>): DataSet => ({
    format: opened.format,
    columns,
    skipped,
    warnings,
    get dateOrder() {
      return dates.order;
    },
    documents() {
      skipped.length = skippedOnOpening;
      const all = numbered ? namedByRow(read()) : read();
      return maxDocuments === undefined ? all : atMost(maxDocuments, name, all);
    },
  });
  if ('documents' in opened) {
    if (Object.values(asked).some(Boolean)) {
      report.warn(`${name} has no columns, so the column options were not used.`);
    }
    return dataSet({}, () => (placed ? withRows(opened.documents()) : opened.documents()));
  }

  const table = await withinLimit(name, opened, asked, needs);
  if (needs.pairLabel) {
    if (recognisePairs(table.header)) needs = { ...needs, label: true };
    else asked.label ??= table.header.find((column) => nameRank(column, 'label') === 0) ?? '';
  }
  const { all, chosen, problems } = await examine(name, table, asked, remembered);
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
  if (
    guessed &&
    chosen.label &&
    nameRank(chosen.label.name, 'label') > 0 &&
    !isNamedLabels(chosen.label)
  ) {
    report.warn(
      opened.given
        ? "Labels were taken from the sub-folders' names."
        : `Labels were taken from the column "${chosen.label.name}".`,
    );
  }
  if (separator === undefined && chosen.label && !table.given) {
    separator = await findSeparator(table, chosen.label);
    if (separator && separator !== BRACKETS) {
      report.warn(
        `The cells of "${chosen.label.name}" were read as lists of labels parted by ${JSON.stringify(separator)}; if each is one label, say so ${where('--label-separator ""')}.`,
      );
    }
  }
  const labels = { separator, strict: needs.label === true, where };
  return dataSet(
    {
      ...namesOf(chosen),
      ...(chosen.label && separator !== undefined && { labelSeparator: separator }),
    },
    documentReader({ name, table, all, chosen, dates, labels, report, numbered, placed }),
  );
}

/** Never fails over the choice of columns, so that the app can ask. Undefined if there are none. */
export async function previewTable(
  source: DataSource,
  needs: Needs = {},
): Promise<TablePreview | undefined> {
  const { name } = source;
  const report = { warn() {}, skip() {} };
  const opened = await openSource(source, { hints: [], report, where: whereFor(needs) });
  if ('documents' in opened || (opened.given && !opened.choosable)) return undefined;
  const preview = await describeTable(name, await withinLimit(name, opened, {}, needs));
  const [first, ...others] = opened.sheets ?? [];
  const sheets = first ? [{ name: first.name, table: preview }] : [];
  for (const sheet of others) {
    try {
      sheets.push({ name: sheet.name, table: await describeTable(name, await sheet.open()) });
    } catch (error) {
      // A cover or a key is no table, and so is not offered.
      if (!isUserError(error)) throw error;
    }
  }
  return sheets.length > 1 ? { ...preview, sheets } : preview;
}

async function describeTable(name: string, table: Table): Promise<TablePreview> {
  const { all, candidates, chosen } = await examine(name, table, {}, {});
  const unclearDates: string[] = [];
  for (const column of all)
    if (await hasUnclearOrder(table, column)) unclearDates.push(column.name);
  const unclear = all.filter((column) => column !== chosen.text && hasUnclearLists(column));
  const [header, unclearLabels] = [all, unclear].map((each) => each.map(({ name }) => name));
  return { header, candidates, proposed: namesOf(chosen), unclearDates, unclearLabels };
}

/** Refuses a table that is sure to have too many notes before anything reads it through. */
async function withinLimit(
  name: string,
  table: Table,
  asked: Columns,
  needs: Needs,
): Promise<Table> {
  const { maxDocuments: limit, remembered = {} } = needs;
  if (limit !== undefined && table.countNotes) {
    const { text } = (await examine(name, table, asked, remembered)).chosen;
    if (text && (await table.countNotes(text.index, limit + 1)) > limit) {
      throw new TooManyDocuments(name, limit);
    }
  }
  return (await table.complete?.()) ?? table;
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

export function whereFor({ whereToChoose }: Needs): Where {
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
