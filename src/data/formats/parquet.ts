/** Parquet, a row group at a time. */
import {
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
  type SchemaElement,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { MAX_UNPACKED_BYTES } from '../limits.ts';
import type { DataFile, Table, Warn } from '../table.ts';
import { countIn, openRecords, type Entry, type Fields } from './records.ts';
import { parsing, tooLargeUnpacked } from './signature.ts';

const KIND = 'a Parquet file';
const PER_SECOND = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };

type Unit = keyof typeof PER_SECOND;

export async function openParquet({ name, blob }: DataFile): Promise<Table> {
  const file = {
    byteLength: blob.size,
    slice: (start: number, end?: number) => blob.slice(start, end).arrayBuffer(),
  };
  const metadata = await parsing(name, KIND, () => parquetMetadataAsync(file));
  if (metadata.row_groups.some((group) => group.total_byte_size > MAX_UNPACKED_BYTES)) {
    throw tooLargeUnpacked(`A row group of ${name}`);
  }
  const decimals = metadata.schema.filter((column) => column.converted_type === 'DECIMAL');
  const numeric = metadata.schema.flatMap((element) => {
    const show = showerOf(element);
    return show ? [{ column: element.name, show }] : [];
  });

  async function* read(warn: Warn, columns?: string[]): AsyncGenerator<Entry> {
    let number = 0;
    for (const group of metadata.row_groups) {
      const range = { rowStart: number, rowEnd: number + Number(group.num_rows) };
      const records: Fields[] = await parsing(name, KIND, () =>
        parquetReadObjects({ file, metadata, compressors, columns, ...range }),
      );
      // hyparquet gives a decimal as a double, and databases export identifiers as decimals.
      for (const { name: column } of decimals) {
        if (records.some((record) => Number(record[column]) > Number.MAX_SAFE_INTEGER)) {
          warn(`Long numbers in "${column}" lost their last digits; export that column as text.`);
        }
      }
      for (const record of records) {
        for (const { column, show } of numeric) {
          const value = record[column];
          if (typeof value === 'number' || typeof value === 'bigint')
            record[column] = show(Number(value));
        }
        yield { number: ++number, place: `row ${number}`, record };
      }
    }
  }
  async function countNotes(key: string, enough: number): Promise<number> {
    const isColumn = parquetSchema(metadata).children.some(({ element }) => element.name === key);
    if (!isColumn || metadata.num_rows < enough) return 0;
    return countIn((warn) => read(warn, [key]), key, enough);
  }
  return openRecords(name, { format: 'parquet', source: read, countNotes });
}

/** hyparquet leaves a time of day as a count from midnight, and a float's 1.1 as 1.10000002384. */
function showerOf(element: SchemaElement): ((value: number) => unknown) | undefined {
  const { type, logical_type, converted_type = '' } = element;
  if (type === 'FLOAT') {
    return (value) => {
      const short = Number(value.toPrecision(7));
      return Math.fround(short) === value ? short : value;
    };
  }
  const unit =
    logical_type?.type === 'TIME'
      ? logical_type.unit
      : (/^TIME_(MILLIS|MICROS)$/.exec(converted_type)?.[1] as Unit | undefined);
  return (
    unit && ((ticks) => new Date((ticks / PER_SECOND[unit]) * 1000).toISOString().slice(11, 19))
  );
}
