/** Makes a table of objects, whose keys are the columns: what JSON and Parquet have in common. */
import { UserError } from '../../errors.ts';
import { wallClock } from '../dates.ts';
import { flatten } from '../flatten.ts';
import { MAX_COLUMNS } from '../limits.ts';
import type { Table, Warn } from '../table.ts';

export type Fields = Record<string, unknown>;

export interface Entry {
  number: number;
  place: string;
  record: Fields;
}

/** Starts from the top at each call. */
export type RecordSource = (warn: Warn) => AsyncIterable<Entry> | Iterable<Entry>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && !!value && !Array.isArray(value);
}

export async function openRecords(
  name: string,
  format: string,
  source: RecordSource,
): Promise<Table> {
  // A key may first appear in any record, as `label` does after many unlabelled notes.
  const keys = new Set<string>();
  for await (const { record } of source(() => {})) {
    for (const key of flatten(record).keys()) keys.add(key);
    if (keys.size > MAX_COLUMNS) {
      throw new UserError(
        `${name} has over ${MAX_COLUMNS.toLocaleString('en')} different keys; make each note an object, with the same keys in each.`,
      );
    }
  }
  const header = [...keys];
  return {
    format,
    header,
    async *rows(warn) {
      for await (const entry of source(warn)) {
        const fields = flatten(entry.record);
        yield { ...entry, cells: header.map((key) => toCell(fields.get(key))) };
      }
    },
  };
}

/** Annotation tools write a single label as a list of one. */
function toCell(value: unknown): string {
  if (Array.isArray(value) && value.length <= 1 && !isFields(value[0])) return toCell(value[0]);
  if (value === undefined || value === null || Number.isNaN(value)) return '';
  if (value instanceof Date) return wallClock(value);
  if (typeof value === 'string' || typeof value === 'bigint') return String(value);
  return JSON.stringify(value, (_, each: unknown) => (typeof each === 'bigint' ? `${each}` : each));
}
