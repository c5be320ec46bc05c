/** What a sheet shows beyond its cells' values: its extent, merged cells, hidden rows and failed formulas. */
import type { Row } from '../table.ts';
import { addressIn, columnOf, ROW_OR_CELL } from './excel-address.ts';
import { linkedParts, partText, tagsOf } from './office-parts.ts';
import type { Entries } from './zip.ts';

export interface Extent {
  /** The last row that is written down, filled or not. */
  written: number;
  /** Up to the last that is filled. */
  rows: number;
  columns: number;
}

export interface Layout {
  hidden: boolean;
  extent: Extent;
  /** Ranges, as in `A2:A5`. */
  merged: string[];
  warnings: string[];
}

const WORKBOOK = 'xl/workbook.xml';
const HIDDEN_ROW = /<row\b[^<>]* hidden="(?:1|true)"[^<>]*(?<!\/)>/;
const ERROR = /<c\b[^<>]* t="e"[^<>]*>/;
/** A formula that gave empty text has been worked out, and is typed `str`. */
const UNWORKED =
  /<c\b(?![^<>]* t="str")[^<>]*><f\b[^<>]*>(?:[^<]*<\/f>)?(?:<v ?\/>|<v><\/v>)?<\/c>/;

/** By the sheets' names. */
export function readLayouts(parts: Entries): Map<string, Layout> {
  const paths = linkedParts(parts, WORKBOOK);
  return new Map(
    tagsOf(partText(parts, WORKBOOK), 'sheet').map((sheet) => {
      const xml = partText(parts, paths.get(sheet['r:id']) ?? '');
      const hidden = /hidden/i.test(sheet.state ?? '');
      const merged = tagsOf(xml, 'mergeCell').map(({ ref }) => ref);
      return [sheet.name, { hidden, extent: extentOf(xml), merged, warnings: warningsOf(xml) }];
    }),
  );
}

function extentOf(xml: string): Extent {
  const extent = { written: 0, rows: 0, columns: 0 };
  for (const [tag] of xml.matchAll(ROW_OR_CELL)) {
    const { letters = '', row = 0 } = addressIn(tag) ?? {};
    extent.written = Math.max(extent.written, row);
    if (!letters || tag.endsWith('/>')) continue;
    extent.rows = Math.max(extent.rows, row);
    extent.columns = Math.max(extent.columns, columnOf(letters) + 1);
  }
  return extent;
}

function warningsOf(xml: string): string[] {
  const first = (pattern: RegExp): string | undefined =>
    / r="(\w+)"/.exec(pattern.exec(xml)?.[0] ?? '')?.[1];
  const [row, error, unworked] = [HIDDEN_ROW, ERROR, UNWORKED].map(first);
  return [
    row &&
      `Rows that are hidden or filtered out were read too, row ${row} first; delete them if they are not wanted.`,
    error && `Cells that show an error such as #N/A were read as empty, ${error} first.`,
    unworked &&
      `Formulas that have no saved result were read as empty, ${unworked} first; open the workbook in Excel and save it.`,
  ].filter((warning) => warning !== undefined);
}

/** A cell merged down several rows, as a patient's number often is, belongs to each of them. */
export function fillMerged(rows: Row[], merged: readonly string[]): void {
  const positions = new Map(rows.map(({ number }, position) => [number, position]));
  for (const range of merged) {
    const [, letters = '', top, bottom] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(range) ?? [];
    const column = columnOf(letters);
    const start = positions.get(+top);
    if (start === undefined || !rows[start].cells[column]) continue;
    for (let at = start + 1; at < rows.length && rows[at].number <= +bottom; at++) {
      rows[at].cells[column] = rows[start].cells[column];
    }
  }
}
