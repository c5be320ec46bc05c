/** Excel workbooks: one sheet is read as a grid of text. */
import readWorkbook from 'read-excel-file/universal';
import { UserError } from '../../errors.ts';
import { sum } from '../../numbers.ts';
import { wallClock } from '../dates.ts';
import { MAX_CELL_LENGTH, MAX_SHEET_CELLS, MAX_SHEET_ROWS } from '../limits.ts';
import { nameKey } from '../names.ts';
import { isBlank, type Row, type Table, type Warn } from '../table.ts';
import { listNames } from '../words.ts';
import { fillMerged, readLayouts, type Extent, type Layout } from './excel-layout.ts';
import { mendSheets } from './excel-mend.ts';
import { openGrid } from './grid.ts';
import type { Opening } from './open.ts';
import { parsing } from './signature.ts';
import { OFFICE_PARTS, storedZip, type Zip } from './zip.ts';

interface Sheet {
  name: string;
  rows: Row[];
  characters: number;
  layout?: Layout;
}

/** Without `wanted`, the visible sheet with the most text is read: a cover or a key has less. */
export async function openWorkbook(
  name: string,
  zip: Zip,
  { hints, sheet: wanted, where }: Opening,
): Promise<Table> {
  const sheets = (await readSheets(name, zip)).filter(({ rows }) => rows.length > 0);
  if (sheets.length === 0) throw new UserError(`${name} is empty; choose a file that holds notes.`);
  const names = sheets.map((each) => each.name);
  const visible = sheets.filter(({ layout }) => !layout?.hidden);
  const sheet = wanted
    ? (sheets.find((each) => each.name === wanted) ??
      sheets.find((each) => nameKey(each.name) === nameKey(wanted)))
    : (visible.length > 0 ? visible : sheets).reduce((most, each) =>
        each.characters > most.characters ? each : most,
      );
  if (!sheet) {
    throw new UserError(
      `${name} has no filled sheet "${wanted}"; name one of ${listNames(names)} ${where('--sheet')}.`,
    );
  }

  async function* rows(warn: Warn, { name: read, rows, layout }: Sheet): AsyncGenerator<Row> {
    if (!wanted && sheets.length > 1) {
      const others = listNames(names.filter((other) => other !== read));
      warn(`Only the sheet "${read}" was read, not ${others}; choose another ${where('--sheet')}.`);
    }
    const cut = rows.find(({ cells }) => cells.some((cell) => cell.length === MAX_CELL_LENGTH));
    if (cut) {
      warn(
        `Some cells have exactly 32,767 characters, row ${cut.number} first, so Excel has probably cut them short; export those notes from their source as CSV.`,
      );
    }
    for (const warning of layout?.warnings ?? []) warn(warning);
    yield* rows;
  }
  const open = (each: Sheet): Promise<Table> =>
    openGrid(name, 'xlsx', (warn) => rows(warn, each), hints);
  const inOrder = [sheet, ...sheets.filter((each) => each !== sheet)];
  return {
    ...(await open(sheet)),
    sheets: inOrder.map((each) => ({ name: each.name, open: () => open(each) })),
  };
}

function readSheets(name: string, zip: Zip): Promise<Sheet[]> {
  return parsing(name, 'an Excel workbook', async () => {
    const parts = mendSheets(await zip.unpack(OFFICE_PARTS));
    const layouts = readLayouts(parts);
    for (const [sheet, { extent }] of layouts) checkExtent(name, sheet, extent);
    const sheets = await readWorkbook(storedZip(parts), { trim: false, parseNumber });
    // A sheet that is a chart comes with no data.
    const tables = sheets.filter(({ data }) => Array.isArray(data));
    return tables.map(({ sheet, data }) => {
      const rows = data
        .map((values, index) => ({ number: index + 1, cells: values.map(toCell) }))
        .filter(({ cells }) => !cells.every(isBlank));
      const characters = sum(rows, ({ cells }) => cells.join('').length);
      const layout = layouts.get(sheet);
      fillMerged(rows, layout?.merged ?? []);
      return { name: sheet, rows, characters, layout };
    });
  });
}

function checkExtent(name: string, sheet: string, { written, rows, columns }: Extent): void {
  if (written > MAX_SHEET_ROWS) throw new RangeError('A row is beyond the end of any sheet.');
  if (rows * columns > MAX_SHEET_CELLS) {
    throw new UserError(
      `The sheet "${sheet}" of ${name} reaches row ${rows} and column ${columns}, which is too wide an area to read; delete any stray cell far from its table, or save it as CSV.`,
    );
  }
}

/** Whole numbers keep their digits. Excel stores 1.1 as 1.1000000000000001, and shows 15 digits. */
function parseNumber(stored: string): string {
  return /^\d+$/.test(stored) ? stored : String(Number(Number(stored).toPrecision(15)));
}

function toCell(value: unknown): string {
  // A time of day falls on the day before Excel's first.
  if (value instanceof Date) return wallClock(value).replace(/^1899-12-3\d(T|$)/, '') || '00:00:00';
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return (value as string | null) ?? '';
}
