/** Writes rows as they come, in a form that `openData` reads back unchanged. */
import Papa from 'papaparse';
import { flatten } from './flatten.ts';
import { writeWorkbook, type Cell } from './formats/excel-writer.ts';
import { guardFormula } from './formats/formulas.ts';

export const TABLE_FORMATS = ['jsonl', 'csv', 'tsv', 'xlsx'] as const;

export type TableFormat = (typeof TABLE_FORMATS)[number];

type Rows = AsyncIterable<Record<string, unknown>> | Iterable<Record<string, unknown>>;

/**
 * Yields a line at a time, or for a workbook its bytes. In all but JSON Lines the first row sets the
 * columns, so it must have every key, if only as `undefined`; nested objects become `scores.NAME`
 * columns, and lists are written as JSON.
 */
export function writeTable(rows: Rows, format: Exclude<TableFormat, 'xlsx'>): AsyncIterable<string>;
export function writeTable(rows: Rows, format: TableFormat): AsyncIterable<string | Uint8Array>;
export async function* writeTable(
  rows: Rows,
  format: TableFormat,
): AsyncIterable<string | Uint8Array> {
  if (format === 'jsonl') {
    for await (const row of rows) yield `${toJson(row)}\n`;
  } else if (format === 'xlsx') {
    yield* writeWorkbook(toGrid(rows));
  } else {
    const delimiter = format === 'tsv' ? '\t' : ',';
    for await (const cells of toGrid(rows)) {
      const texts = cells.map((cell) => (typeof cell === 'string' ? guardFormula(cell) : cell));
      yield `${Papa.unparse([texts], { delimiter })}\n`;
    }
  }
}

/** A row as one line of JSON. Once parsed, `writeTable` writes it in `format` as it would the row. */
export function storableRow(row: Record<string, unknown>, format: TableFormat): string {
  if (format === 'jsonl') return toJson(row);
  return toJson(Object.fromEntries([...flatten(row)].map(([key, value]) => [key, toCell(value)])));
}

async function* toGrid(rows: Rows): AsyncGenerator<Cell[]> {
  let header: Set<string> | undefined;
  for await (const row of rows) {
    const fields = flatten(row);
    if (!header) {
      header = new Set(fields.keys());
      yield [...header];
    }
    for (const key of fields.keys()) {
      if (!header.has(key)) throw new Error(`The first row has no "${key}", so it has no column.`);
    }
    yield [...header].map((key) => toCell(fields.get(key)));
  }
}

function toCell(value: unknown): Cell {
  if (value === undefined || value === null) return '';
  const plain = typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
  return plain ? (value as Cell) : toJson(value);
}

/** Typed arrays are written as lists. */
function toJson(value: unknown): string {
  return JSON.stringify(value, (_, each: unknown) =>
    ArrayBuffer.isView(each) ? Array.from(each as Float32Array) : each,
  );
}
