/** Writes into a workbook's sheets what the library needs to read them as Excel shows them. */
import { strFromU8, strToU8 } from 'fflate';
import { addressIn, columnLetters, columnOf, ROW_OR_CELL } from './excel-address.ts';
import { showingNumbers } from './excel-numbers.ts';
import { partText } from './office-parts.ts';
import type { Entries } from './zip.ts';

const WORKSHEET = /^xl\/worksheets\/[^/]+$/;
const TABLE = /<(\w+:)?sheetData(?=[\s/>])/;
const UNPLACED_CELL = /<(?:\w+:)?c(?=[\s/>])(?![^<>]*\sr=)/;

export function mendSheets(parts: Entries): Entries {
  const shown = showingNumbers(partText(parts, 'xl/styles.xml'));
  for (const path of Object.keys(parts).filter((each) => WORKSHEET.test(each))) {
    const xml = fromTable(strFromU8(parts[path]));
    const placed = UNPLACED_CELL.test(xml) ? withAddresses(xml) : xml;
    parts[path] = strToU8(shown(placed));
  }
  return parts;
}

/**
 * Drops the settings before the table. If read-excel-file 9.3 misses the table's tag, it may leave
 * a rejection unhandled, which ends the process.
 */
function fromTable(xml: string): string {
  const table = TABLE.exec(xml);
  if (!table) throw new SyntaxError('A sheet has no table.');
  return `<${table.at(1) ?? ''}worksheet>${xml.slice(table.index)}`;
}

/** Reporting tools may leave out a cell's address, which is then the one after the last. */
function withAddresses(xml: string): string {
  let [row, column] = [0, -1];
  return xml.replace(ROW_OR_CELL, (tag, kind) => {
    const given = addressIn(tag);
    if (kind === 'row') [row, column] = [given?.row ?? row + 1, -1];
    else column = given ? columnOf(given.letters) : column + 1;
    if (given) return tag;
    const address = `${kind === 'row' ? '' : columnLetters(column)}${row}`;
    return tag.replace(/^<[\w:]+/, `$& r="${address}"`);
  });
}
