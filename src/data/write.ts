/** Writes rows as they come, in a form that `openData` reads back unchanged. */
import Papa from 'papaparse';
import { flatten } from './flatten.ts';
import { guardFormula } from './formats/formulas.ts';

export type TableFormat = 'jsonl' | 'csv' | 'tsv';

/**
 * Yields a line at a time. In CSV and TSV the first row sets the columns, so it must have every key,
 * if only as `undefined`; nested objects become `scores.NAME` columns, and lists are written as JSON.
 */
export async function* writeTable(
  rows: AsyncIterable<Record<string, unknown>>,
  format: TableFormat,
): AsyncIterable<string> {
  if (format === 'jsonl') {
    for await (const row of rows) yield `${toJson(row)}\n`;
    return;
  }
  const delimiter = format === 'tsv' ? '\t' : ',';
  const line = (values: unknown[]): string =>
    `${Papa.unparse([values.map(toCell)], { delimiter })}\n`;
  let header: Set<string> | undefined;
  for await (const row of rows) {
    const fields = flatten(row);
    if (!header) {
      header = new Set(fields.keys());
      yield line([...header]);
    }
    for (const key of fields.keys()) {
      if (!header.has(key)) throw new Error(`The first row has no "${key}", so it has no column.`);
    }
    yield line([...header].map((key) => fields.get(key)));
  }
}

function toCell(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? guardFormula(value) : toJson(value);
}

/** Typed arrays are written as lists. */
function toJson(value: unknown): string {
  return JSON.stringify(value, (_, each: unknown) =>
    ArrayBuffer.isView(each) ? Array.from(each as Float32Array) : each,
  );
}
