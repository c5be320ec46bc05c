/** The way in: opens a file of notes as a stream of documents, in a worker or in Node. */
import { UserError } from '../errors.ts';
import { ColumnError, type ColumnProblem } from './column-error.ts';
import { chooseColumns, profileColumns, type Choice } from './columns.ts';
import type { Columns, Document, ReadOptions } from './document.ts';
import { readDocuments, type SkippedRow } from './documents.ts';
import { openTable } from './formats/open.ts';
import { nameRank } from './names.ts';
import {
  sampleRows,
  type DataFile,
  type DataFolder,
  type DataSource,
  type Table,
} from './table.ts';

export { ColumnError, type DataFile, type DataFolder, type DataSource, type SkippedRow };

export interface Needs {
  /** The file must have a label column. */
  label?: boolean;
  /** The columns that a model was trained with: used where the file has them and none is named. */
  remembered?: Columns;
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
  candidates: Record<keyof Columns, string[]>;
  proposed: Columns;
  /** Columns whose dates could be day or month first. Choosing one needs `dateOrder`. */
  unclearDates: string[];
}

const MAX_WARNINGS = 100;

export async function openData(
  file: DataSource,
  columns: ReadOptions = {},
  needs: Needs = {},
): Promise<DataSet> {
  const { table, chosen, problems } = await examine(file, columns, needs.remembered ?? {});
  const problem = problems.find((each) => stopsReading(each, columns, needs));
  if (problem) throw new ColumnError(file.name, problem);

  const skipped: SkippedRow[] = [];
  const warnings: string[] = [];
  const warn = (warning: string): void => {
    if (warnings.length < MAX_WARNINGS && !warnings.includes(warning)) warnings.push(warning);
  };
  const guessed = needs.label && !columns.label && !needs.remembered?.label;
  if (guessed && chosen.label && nameRank(chosen.label.name, 'label') > 0) {
    warn(`Labels were taken from the column "${chosen.label.name}".`);
  }

  return {
    format: table.format,
    columns: namesOf(chosen),
    skipped,
    warnings,
    documents() {
      skipped.length = 0;
      return readDocuments({ name: file.name, table, chosen, warn, skipped });
    },
  };
}

/** Never fails over the choice of columns, so that the app can ask. Undefined if there are none. */
export async function previewTable(file: DataSource): Promise<TablePreview | undefined> {
  const { header, candidates, chosen } = await examine(file, {}, {});
  return { header, candidates, proposed: namesOf(chosen), unclearDates: [] };
}

async function examine(
  file: DataSource,
  asked: Columns,
  remembered: Columns,
): Promise<Choice & { table: Table; header: string[] }> {
  if ('files' in file) throw new UserError(`${file.name} is a folder; choose a file of notes.`);
  const hints = [asked, remembered].flatMap(Object.values).filter(Boolean);
  const table = await openTable(file, hints);
  const sample = await sampleRows(table.rows);
  if (sample.length === 0) {
    throw new UserError(`${file.name} has column names but no notes; add a row for each note.`);
  }
  const all = profileColumns(table.header, sample);
  return { table, header: all.map(({ name }) => name), ...chooseColumns(all, asked, remembered) };
}

function stopsReading({ kind, role }: ColumnProblem, asked: Columns, needs: Needs): boolean {
  if (role === 'text' || asked[role]) return true;
  return role === 'label' ? needs.label === true : kind === 'ambiguous';
}

function namesOf(chosen: Choice['chosen']): Columns {
  return Object.fromEntries(Object.entries(chosen).map(([role, { name }]) => [role, name]));
}
