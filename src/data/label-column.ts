/** Settles whether notes have one label or a list of them, once for a whole column. */
import { UserError } from '../errors.ts';
import { isNamedLabels, type Column } from './columns.ts';
import type { Document } from './document.ts';
import { flatten } from './flatten.ts';
import { toCell } from './formats/records.ts';
import { BRACKETS, parseList, suspectLists } from './label-lists.ts';
import { labelSpeller, REMEMBERED_LABELS, spellAll } from './labels.ts';
import { cellOf, isBlank, placeOf, SAMPLE_ROWS } from './table.ts';
import type { Row, Table, Warn, Where } from './table.ts';

function listIn(row: Row, column: Column): string[] | undefined {
  const value = row.record && flatten(row.record).get(column.written);
  return Array.isArray(value) ? value.map(toCell) : parseList(cellOf(row, column));
}

/**
 * Undefined if each note seems to have one label. Annotation tools write that as a list of one, so
 * such lists are read through in search of a longer one.
 */
export async function findSeparator(table: Table, column: Column): Promise<string | undefined> {
  const cells: string[] = [];
  let listed = false;
  for await (const row of table.rows(() => {})) {
    if (row.problem) continue;
    const list = listIn(row, column);
    const cell = cellOf(row, column);
    if (list && (list.length > 1 || isNamedLabels(column))) return BRACKETS;
    if (list) listed = true;
    else if (!listed && !isBlank(cell) && cells.push(cell) === SAMPLE_ROWS) break;
  }
  const suspicion = suspectLists(cells);
  return suspicion?.plain ? suspicion.separator : undefined;
}

export function hasUnclearLists({ values }: Column): boolean {
  return !values.some(parseList) && suspectLists(values)?.plain === false;
}

export interface LabelRules {
  /** Empty if a cell is known to be one label, and undefined if that is only assumed. */
  separator?: string;
  /** Lists that show only far down the column stop the reading, where otherwise they get a warning. */
  strict: boolean;
  where: Where;
}

export interface LabelReader {
  read(row: Row): Pick<Document, 'label' | 'labels'>;
  /** Judges the column again, now that all of it has been seen. */
  finish(): void;
}

export function labelReader(
  name: string,
  column: Column,
  { separator, strict, where }: LabelRules,
  warn: Warn,
): LabelReader {
  const split = (cell: string): string[] =>
    separator && separator !== BRACKETS ? cell.split(separator) : [cell];
  const spell = labelSpeller(
    column.values.flatMap((cell) => parseList(cell) ?? split(cell)),
    warn,
  );
  const seen = new Set<string>();

  function several(row: Row): Pick<Document, 'labels'> {
    const cell = cellOf(row, column);
    const parts = listIn(row, column) ?? (isBlank(cell) ? undefined : split(cell));
    if (!parts && separator !== BRACKETS) {
      warn(`Notes with an empty "${column.name}" are unlabelled; write [] where no label applies.`);
    }
    return parts ? { labels: spellAll(parts, spell) } : {};
  }

  function one(row: Row): Pick<Document, 'label'> {
    const [cell = '', ...more] = listIn(row, column) ?? [cellOf(row, column)];
    if (more.length > 0) {
      throw new UserError(
        `In ${name}, ${placeOf(row)} has a list of labels where each note should have one; keep one, or allow lists ${where(`--label-separator "${BRACKETS}"`)}.`,
      );
    }
    if (seen.size < REMEMBERED_LABELS) seen.add(cell);
    const label = spell(cell);
    return label ? { label } : {};
  }

  function finish(): void {
    const suspicion = separator === undefined && suspectLists(seen);
    if (!suspicion) return;
    const mark = JSON.stringify(suspicion.separator);
    const doubt = `In ${name}, a cell of "${column.name}" with ${mark} in it could be one label or several; say which ${where(`--label-separator "" or --label-separator ${mark}`)}.`;
    if (strict && suspicion.plain) throw new UserError(doubt);
    warn(`Each cell was read as one label. ${doubt}`);
  }
  return { read: separator ? several : one, finish };
}
