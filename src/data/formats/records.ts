/** Makes a table of objects, whose keys are the columns: what JSON and Parquet have in common. */
import { UserError } from '../../errors.ts';
import { wallClock } from '../dates.ts';
import { flatten } from '../flatten.ts';
import { MAX_COLUMNS } from '../limits.ts';
import { isNote, SAMPLE_ROWS, type Table, type Warn } from '../table.ts';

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

export interface Records {
  format: string;
  source: RecordSource;
  /** As `Table.countNotes`, where there is a quicker way than through `source`. */
  countNotes?(key: string, enough: number): Promise<number>;
}

/** A key may first appear in any record, as `label` does after many unlabelled notes. */
export async function openRecords(name: string, records: Records): Promise<Table> {
  const { format, source, countNotes = (key, enough) => countIn(source, key, enough) } = records;
  const tableOf = (header: string[]): Table => ({
    format,
    header,
    async *rows(warn) {
      for await (const entry of source(warn)) {
        const fields = flatten(entry.record);
        yield { ...entry, cells: header.map((key) => toCell(fields.get(key))) };
      }
    },
    countNotes: (index, enough) => countNotes(header[index], enough),
  });
  return {
    ...tableOf(await findKeys(name, source, SAMPLE_ROWS)),
    complete: async () => tableOf(await findKeys(name, source, Infinity)),
  };
}

async function findKeys(name: string, source: RecordSource, records: number): Promise<string[]> {
  const keys = new Set<string>();
  for await (const { record } of source(() => {})) {
    for (const key of flatten(record).keys()) keys.add(key);
    if (keys.size > MAX_COLUMNS) {
      throw new UserError(
        `${name} has over ${MAX_COLUMNS.toLocaleString('en')} different keys; make each note an object, with the same keys in each.`,
      );
    }
    if (--records === 0) break;
  }
  return [...keys];
}

export async function countIn(source: RecordSource, key: string, enough: number): Promise<number> {
  let count = 0;
  for await (const { record } of source(() => {})) {
    if (isNote(Object.hasOwn(record, key) ? toCell(record[key]) : '') && ++count >= enough) break;
  }
  return count;
}

/** Annotation tools write a single label as a list of one. */
export function toCell(value: unknown): string {
  if (Array.isArray(value) && value.length <= 1 && !isFields(value[0])) return toCell(value[0]);
  if (value === undefined || value === null || Number.isNaN(value)) return '';
  if (value instanceof Uint8Array) return new TextDecoder().decode(value);
  if (value instanceof Date) return wallClock(value);
  if (typeof value === 'string' || typeof value === 'bigint') return String(value);
  return JSON.stringify(value, (_, each: unknown) => (typeof each === 'bigint' ? `${each}` : each));
}
