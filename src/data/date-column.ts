/** Settles whether day or month comes first, once for a whole column. */
import { UserError } from '../errors.ts';
import type { Column } from './columns.ts';
import { readDate } from './dates.ts';
import { DATE_ORDERS, type DateOrder } from './document.ts';
import { cellOf, isBlank, placeOf, type Row, type Table, type Warn, type Where } from './table.ts';

/** For each order, the first place whose date can be read in no other. */
type Evidence = Map<DateOrder, string>;

export async function weigh(table: Table, ...columns: Column[]): Promise<Evidence> {
  const evidence: Evidence = new Map();
  for await (const row of table.rows(() => {})) {
    if (row.problem) continue;
    for (const column of columns) {
      const readings = readDate(cellOf(row, column));
      const orders = DATE_ORDERS.filter((order) => readings[order]);
      if (orders.length === 1 && !evidence.has(orders[0])) evidence.set(orders[0], placeOf(row));
    }
  }
  return evidence;
}

export function dependsOnOrder(cell: string): boolean {
  const readings = readDate(cell);
  return readings['day-first'] !== readings['month-first'];
}

export async function hasUnclearOrder(table: Table, column: Column): Promise<boolean> {
  return column.values.some(dependsOnOrder) && (await weigh(table, column)).size !== 1;
}

/** The order that the dates of another file from the same system were seen to have. */
export interface Precedent {
  readonly name: string;
  readonly order: DateOrder;
}

/** The order to take where a file's own dates do not show one. */
export function follow(name: string, precedent: Precedent, warn: Warn): DateOrder {
  warn(
    `The dates in ${name} could have the day or the month first, and were read ${precedent.order}, like those in ${precedent.name}.`,
  );
  return precedent.order;
}

export interface DateRules {
  /** As given. Otherwise it is set here once the column has settled it. */
  order?: DateOrder;
  precedent?: Precedent;
  /** An order that cannot be settled stops the reading, where otherwise it costs those dates. */
  strict: boolean;
  where: Where;
}

/** The column is read through only when a date first turns on the order, and only once. */
export function dateReader(
  name: string,
  table: Table,
  column: Column,
  rules: DateRules,
  warn: Warn,
): (row: Row) => Promise<string | undefined> {
  const { precedent, strict, where } = rules;
  let evidence: Evidence | undefined;
  let firstUnread: string | undefined;

  return async (row) => {
    const cell = cellOf(row, column);
    if (isBlank(cell)) return undefined;
    const readings = readDate(cell);
    if (!rules.order && readings['day-first'] !== readings['month-first']) {
      evidence ??= await weigh(table, column);
      if (evidence.size === 1) [rules.order] = evidence.keys();
      else if (evidence.size === 0 && precedent) rules.order = follow(name, precedent, warn);
      else {
        const doubt = describeDoubt(name, column.name, evidence, where);
        if (strict) throw new UserError(doubt);
        warn(`Dates were left out. ${doubt}`);
        return undefined;
      }
    }
    const { order } = rules;
    const date = readings[order ?? 'day-first'];
    if (!date) {
      firstUnread ??= placeOf(row);
      warn(
        `Some cells of "${column.name}" are not ${order ? `${order} ` : ''}dates, ${firstUnread} first; those notes have no date.`,
      );
    } else warnOfAssumptions(cell, column, warn);
    return date;
  };
}

/** For a cell that was read as a date. */
export function warnOfAssumptions(cell: string, column: Column, warn: Warn): void {
  if (/^\s*\d{5}(\.\d+)?\s*$/.test(cell)) {
    warn(`Numbers in "${column.name}" were read as Excel's count of days from 1900.`);
  } else if (!/\d{4}/.test(cell)) {
    warn(`Two-digit years in "${column.name}" were read as 1969 to 2068.`);
  }
}

export function describeDoubt(
  name: string,
  column: string,
  evidence: Evidence,
  where: Where,
): string {
  return evidence.size === 0
    ? `In ${name}, the dates in "${column}" could have the day or the month first; say which ${where('--date-order day-first or --date-order month-first')}.`
    : `In ${name}, "${column}" has the day first in ${evidence.get('day-first')} and the month first in ${evidence.get('month-first')}; write all its dates one way, such as 2024-03-09.`;
}
