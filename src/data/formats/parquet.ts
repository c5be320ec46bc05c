/** Parquet, a row group at a time. */
import { parquetMetadataAsync, parquetReadObjects } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { MAX_UNPACKED_BYTES } from '../limits.ts';
import type { DataFile, Table } from '../table.ts';
import { openRecords, type Fields } from './records.ts';
import { parsing, tooLargeUnpacked } from './signature.ts';

const KIND = 'a Parquet file';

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
  return openRecords(name, 'parquet', async function* (warn) {
    let number = 0;
    for (const group of metadata.row_groups) {
      const range = { rowStart: number, rowEnd: number + Number(group.num_rows) };
      const records: Fields[] = await parsing(name, KIND, () =>
        parquetReadObjects({ file, metadata, compressors, ...range }),
      );
      // hyparquet gives a decimal as a double, and databases export identifiers as decimals.
      for (const { name: column } of decimals) {
        if (records.some((record) => Number(record[column]) > Number.MAX_SAFE_INTEGER)) {
          warn(`Long numbers in "${column}" lost their last digits; export that column as text.`);
        }
      }
      for (const record of records) yield { number: ++number, place: `row ${number}`, record };
    }
  });
}
