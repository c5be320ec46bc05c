/**
 * Streams rows into a workbook of one sheet. write-excel-file 4.1 is not used: it zips in `blob:`
 * workers, which the security policy forbids, holds every row, and drops control characters.
 */
import { UserError } from '../../errors.ts';
import { MAX_CELL_LENGTH, MAX_SHEET_ROWS } from '../limits.ts';
import { columnLetters } from './excel-address.ts';
import { writeZip } from './zip-writer.ts';

const MAX_COLUMNS = 16_384;
const INSTEAD = 'write CSV or JSON Lines instead';

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = 'application/vnd.openxmlformats-';

const links = (...targets: [type: string, path: string][]): string =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets.map(([type, path]) => `<Relationship Id="${type}" Type="${LINKS}/${type}" Target="${path}"/>`).join('')}</Relationships>`;
const part = (path: string, type: string): string =>
  `<Override PartName="/xl/${path}.xml" ContentType="${TYPES}officedocument.spreadsheetml.${type}+xml"/>`;

const FIXED_PARTS = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="${TYPES}package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${part('workbook', 'sheet.main')}${part('worksheets/sheet1', 'worksheet')}${part('styles', 'styles')}</Types>`,
  '_rels/.rels': links(['officeDocument', 'xl/workbook.xml']),
  'xl/_rels/workbook.xml.rels': links(
    ['worksheet', 'worksheets/sheet1.xml'],
    ['styles', 'styles.xml'],
  ),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${LINKS}"><sheets><sheet name="Notes" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
  // Style 1 has the quote prefix, by which "=1+1" or "007" stays text even after it is edited.
  'xl/styles.xml': `<styleSheet ${MAIN}><fonts><font><sz val="11"/><name val="Calibri"/></font></fonts><fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders><border/></borders><cellStyleXfs><xf numFmtId="0"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="0" quotePrefix="1"/></cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
};

export type Cell = string | number | boolean;

/** The first row is the header. */
export function writeWorkbook(rows: AsyncIterable<Cell[]>): AsyncIterable<Uint8Array> {
  return writeZip([
    ...Object.entries(FIXED_PARTS).map(([name, xml]) => ({ name, text: XML + xml })),
    { name: 'xl/worksheets/sheet1.xml', text: sheet(rows) },
  ]);
}

async function* sheet(rows: AsyncIterable<Cell[]>): AsyncGenerator<string> {
  yield `${XML}<worksheet ${MAIN}><sheetData>`;
  let header: Cell[] | undefined;
  let number = 0;
  for await (const cells of rows) {
    header ??= cells;
    if (++number > MAX_SHEET_ROWS || cells.length > MAX_COLUMNS) {
      throw new UserError(`Excel holds at most 1,048,576 rows and 16,384 columns; ${INSTEAD}.`);
    }
    const long = cells.findIndex((cell) => String(cell).length > MAX_CELL_LENGTH);
    if (long >= 0) {
      throw new UserError(
        `Excel holds at most 32,767 characters in a cell, and would cut "${header[long]}" in row ${number}; ${INSTEAD}.`,
      );
    }
    const written = cells.map((cell, at) => cellXml(cell, `${columnLetters(at)}${number}`));
    yield `<row r="${number}">${written.join('')}</row>`;
  }
  yield '</sheetData></worksheet>';
}

function cellXml(cell: Cell, address: string): string {
  if (cell === '') return '';
  if (typeof cell === 'number') return `<c r="${address}"><v>${cell}</v></c>`;
  if (typeof cell === 'boolean') return `<c r="${address}" t="b"><v>${Number(cell)}</v></c>`;
  return `<c r="${address}" s="1" t="inlineStr"><is><t xml:space="preserve">${escape(cell)}</t></is></c>`;
}

/** What XML forbids is written as `_x000B_`, and so is the start of such a code. */
function escape(text: string): string {
  const code = (character: string): string =>
    `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  return (
    text
      // eslint-disable-next-line no-control-regex -- these are what is being escaped
      .replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\p{Cs}]|_(?=x[\dA-Fa-f]{4})/gu, code)
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replaceAll('>', '&gt;')
      .replaceAll('\r', '&#13;')
  );
}
