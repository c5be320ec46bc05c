/** A table that an export has split over several files, read as one. */
import { UserError } from '../../errors.ts';
import { distinctNames } from '../names.ts';
import { placeOf, type Table } from '../table.ts';
import { listNames } from '../words.ts';

export interface Part {
  name: string;
  table: Table;
}

export function joinParts(name: string, parts: readonly Part[]): Table {
  const [first] = parts;
  const { format, header } = first.table;
  const columns = distinctNames(header);
  const orders = parts.map((part) => {
    const own = distinctNames(part.table.header);
    const order = columns.map((column) => own.indexOf(column));
    if (own.length !== columns.length || order.includes(-1)) {
      throw new UserError(
        `In ${name}, ${listNames([first.name, part.name])} have different columns; open one such file by itself.`,
      );
    }
    return order;
  });
  const partitions = parts.map((part) => partitionOf(part.name));
  const keys = [...new Set(partitions.flatMap((each) => [...each.keys()]))].filter(
    (key) => !header.includes(key),
  );
  const names = listNames(parts.map((part) => part.name));
  return {
    format,
    header: [...header, ...keys],
    async *rows(warn) {
      warn(`${names} have the same columns, and were read as one table.`);
      for (const [at, part] of parts.entries()) {
        for await (const row of part.table.rows(warn)) {
          const cells = orders[at].map((index) => row.cells[index] ?? '');
          cells.push(...keys.map((key) => partitions[at].get(key) ?? ''));
          yield { ...row, cells, place: `${part.name}, ${placeOf(row)}` };
        }
      }
    },
    async countNotes(index, enough) {
      if (index >= header.length) return 0;
      let count = 0;
      for (const [at, { table }] of parts.entries()) {
        count += (await table.countNotes?.(orders[at][index], enough - count)) ?? 0;
      }
      return count;
    },
  };
}

/** Spark, Arrow and DuckDB move a column out of the files, into folders such as `label=urgent`. */
function partitionOf(path: string): Map<string, string> {
  const folders = path
    .split('/')
    .slice(0, -1)
    .filter((folder) => folder.includes('='));
  const query = folders.join('/').replace(/[+&]/g, encodeURIComponent).replaceAll('/', '&');
  return new Map(new URLSearchParams(query.replaceAll('__HIVE_DEFAULT_PARTITION__', '')));
}
