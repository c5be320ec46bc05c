/**
 * What a format gives the rest of the reader: named columns and a stream of rows. Choosing columns
 * and making documents are written once against this type, so a new format is only a new `Table`.
 */
import type { Columns } from './document.ts';

/** As much of a `Blob` as the readers use, so that Node can stand a file on disk in for one. */
export interface Bytes {
  readonly size: number;
  slice(start: number, end?: number): Bytes;
  arrayBuffer(): Promise<ArrayBuffer>;
}

export interface DataFile {
  name: string;
  blob: Bytes;
}

export interface DataFolder {
  name: string;
  /** Named by their paths within the folder, with forward slashes. */
  files: DataFile[];
}

export type DataSource = DataFile | DataFolder;

export interface Row {
  /** Where the user finds it: the row in a spreadsheet, or the line in JSON Lines. From 1. */
  number: number;
  /** Where that is not "row" and the number: a line, a file or a resource. */
  place?: string;
  cells: string[];
  /** What the cells were made from, in JSON and Parquet. */
  record?: Record<string, unknown>;
  /** Why the row cannot be trusted, in words that follow "Row 7 was skipped:". */
  problem?: string;
}

export type Warn = (warning: string) => void;

/** Words a remedy's end for whoever reads it: `with --sheet`, or where the app asks the same. */
export type Where = (options: string) => string;

/** Starts from the top at each call. Warnings come again with each pass. */
export type RowSource = (warn: Warn) => AsyncIterable<Row>;

export interface Table {
  format: string;
  /** As written, so names may be empty or repeated. */
  header: string[];
  rows: RowSource;
  /** The roles, where the reader made the columns itself and so knows them. */
  given?: Columns;
  /** Given columns are still worth showing to the user, who may want one as the label. */
  choosable?: boolean;
  /** Where `header` names only the columns of the first rows, reads through to find the rest. */
  complete?(): Promise<Table>;
  /** Quickly, and never too many: the rows with a note in that column, until there are `enough`. */
  countNotes?(index: number, enough: number): Promise<number>;
  /** Of a workbook: every filled sheet, this one first. */
  sheets?: { name: string; open(): Promise<Table> }[];
}

export const ROLES = [
  'text',
  'id',
  'patient',
  'date',
  'label',
] as const satisfies (keyof Columns)[];

export type Role = (typeof ROLES)[number];

export const SAMPLE_ROWS = 500;
const SAMPLE_LENGTH = 4_000_000;

/** The first rows, from which columns are judged. */
export async function sampleRows(source: RowSource): Promise<Row[]> {
  const sample: Row[] = [];
  let length = 0;
  for await (const row of source(() => {})) {
    for (const cell of row.cells) length += cell.length;
    if (sample.push(row) === SAMPLE_ROWS || length > SAMPLE_LENGTH) break;
  }
  return sample;
}

export function cellOf(row: Row, column: { index: number } | undefined): string {
  return (column && row.cells[column.index]) ?? '';
}

export function placeOf(row: Row): string {
  return row.place ?? `row ${row.number}`;
}

export function isBlank(cell: string): boolean {
  return !/\S/.test(cell);
}

/** Databases export a note that is not there as `NULL` or `\N`. */
export function isNote(cell: string): boolean {
  return !isBlank(cell) && !/^(NULL|\\N)$/.test(cell);
}
