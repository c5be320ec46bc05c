/** Writes into a workbook's sheets what the library needs to read them as Excel shows them. */
import { strFromU8, strToU8 } from 'fflate';
import { MAX_NOTE_LENGTH } from '../limits.ts';
import { addressIn, columnLetters, columnOf, ROW_OR_CELL } from './excel-address.ts';
import { showingNumbers } from './excel-numbers.ts';
import { partText } from './office-parts.ts';
import type { Entries } from './zip.ts';

const WORKSHEET = /^xl\/worksheets\/[^/]+$/;
const TABLE = /<(\w+:)?sheetData(?=[\s/>])/;
const TABLE_END = /<\/(?:\w+:)?sheetData\s*>|<(?:\w+:)?sheetData\s*\/>/;
const MERGED = /<(?:\w+:)?mergeCell\s[^<>]*>(?:\s*<\/(?:\w+:)?mergeCell>)?/g;
const UNPLACED_CELL = /<(?:\w+:)?c(?=[\s/>])(?![^<>]*\sr=)/;
const UNPARSED = /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)/g;
const LONG_TAG = /<(?!(?:[^"'<>]|"[^"<]{0,200}"|'[^'<]{0,200}'){0,500}>)/;
const LONG_TEXT = new RegExp(`<[^<]{${2 * MAX_NOTE_LENGTH}}`);

export function mendSheets(parts: Entries): Entries {
  const shown = showingNumbers(partText(parts, 'xl/styles.xml'));
  for (const path of Object.keys(parts).filter((each) => WORKSHEET.test(each))) {
    const xml = tableOf(strFromU8(parts[path]));
    checkLengths(xml);
    const placed = UNPLACED_CELL.test(xml) ? withAddresses(xml) : xml;
    parts[path] = strToU8(shown(placed));
  }
  return parts;
}

/**
 * Drops a sheet's settings, all but its merged cells. If read-excel-file 9.3 misses the table's tag,
 * it may leave a rejection unhandled, which ends the process.
 */
function tableOf(xml: string): string {
  const [start, last] = [TABLE.exec(xml), TABLE_END.exec(xml)];
  if (!start || !last) throw new SyntaxError('A sheet has no whole table.');
  const end = last.index + last[0].length;
  const merged = xml.slice(end).match(MERGED) ?? [];
  const root = `${start.at(1) ?? ''}worksheet>`;
  return `<${root}${xml.slice(start.index, end)}${merged.join('')}</${root}`;
}

/** The library reads a very long tag or text again and again, in ever smaller pieces, without end. */
function checkLengths(xml: string): void {
  const plain = xml.replace(UNPARSED, (piece) => ' '.repeat(piece.length));
  if (LONG_TAG.test(plain) || LONG_TEXT.test(plain)) {
    throw new SyntaxError('A tag or a cell is far longer than Excel writes.');
  }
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
