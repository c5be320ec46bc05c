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
  const names = listNames(parts.map((part) => part.name));
  return {
    format,
    header,
    async *rows(warn) {
      warn(`${names} have the same columns, and were read as one table.`);
      for (const [at, part] of parts.entries()) {
        for await (const row of part.table.rows(warn)) {
          const cells = orders[at].map((index) => row.cells[index] ?? '');
          yield { ...row, cells, place: `${part.name}, ${placeOf(row)}` };
        }
      }
    },
    async countNotes(index, enough) {
      let count = 0;
      for (const [at, { table }] of parts.entries()) {
        count += (await table.countNotes?.(orders[at][index], enough - count)) ?? 0;
      }
      return count;
    },
  };
}
