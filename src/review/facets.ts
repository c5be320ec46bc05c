/** The columns by which notes can be put into groups. Identifiers and free text make no groups. */
import { readDate } from '../data/dates.ts';
import { DATE_ORDERS, type Document } from '../data/document.ts';
import { isPlaceholder, labelKey } from '../data/labels.ts';
import { nameRank, nameWords } from '../data/names.ts';
import { collapseSpaces, meanWords } from '../data/words.ts';

export interface Facet {
  readonly name: string;
  /** Undefined where the note has no value. */
  cell(note: Document): string | undefined;
  /** Of numbers and dates: a cell's place in their order, if it is one of them. */
  readonly scale?: Scale;
}

export type Scale = (cell: string) => { rank: number; text: string } | undefined;

/** Notes looked at to judge a column, spread over the whole project. */
const SAMPLE = 2000;
/** Up to this many values are categories whatever they look like, as with a site's number. */
const FEW_VALUES = 8;
const MOST_WORDS = 6;
/** A column of numbers may have a few cells such as ">89". */
const MOSTLY = 0.8;
const ID_NAME = /(^| )(id|identifier|no|number|num|key|ref|mrn|code)$/;

/** @param every Keeps the columns that make no groups too. */
export function findFacets(notes: readonly Document[], every = false): Facet[] {
  const step = Math.ceil(notes.length / SAMPLE);
  const sample = notes.filter((_, i) => i % step === 0);
  const names = new Set(sample.flatMap(({ metadata = {} }) => Object.keys(metadata)));
  const columns = [...names].map((name) => ({
    name,
    cell: ({ metadata = {} }: Document) =>
      Object.hasOwn(metadata, name) && !isPlaceholder(metadata[name])
        ? collapseSpaces(metadata[name]) || undefined
        : undefined,
  }));
  return [
    ...columns.flatMap((column) => {
      const cells = sample.flatMap((note) => column.cell(note) ?? []);
      const judged = judge(column, cells);
      return every && Array.isArray(judged) ? column : judged;
    }),
    { name: 'Date of the note', cell: ({ date }) => date, scale: dateScale([]) },
    { name: 'Length in characters', cell: ({ text }) => String(text.length), scale: numberScale },
  ];
}

function judge(column: Facet, cells: string[]): Facet | [] {
  if (cells.length === 0 || meanWords(cells) > MOST_WORDS) return [];
  const distinct = new Set(cells.map(labelKey)).size;
  const repeats = distinct <= cells.length / 2;
  if (nameRank(column.name, 'patient') < Infinity) return [];
  if (repeats && distinct <= FEW_VALUES) return column;

  const fits = (scale: Scale): boolean => cells.filter(scale).length >= MOSTLY * cells.length;
  const isCode = ID_NAME.test(nameWords(column.name));
  if (!isCode) {
    // Four and five digits can be read as a year and as Excel's count of days; only eight are a date.
    const dates = dateScale(cells);
    if (fits((cell) => (/^[\d.]{1,7}$|^\d+\.\d+$/.test(cell) ? undefined : dates(cell)))) {
      return { ...column, scale: dates };
    }
    if (fits(numberScale)) return isSerial(cells) ? [] : { ...column, scale: numberScale };
  }
  // A clinician's or a ward's code recurs often, and a visit's only a few times.
  return distinct <= cells.length / (isCode ? 10 : 2) ? column : [];
}

/** Long or zero-padded whole numbers, or ones that count the rows. */
function isSerial(cells: readonly string[]): boolean {
  return (
    cells.every((cell) => /^\d{6,}$/.test(cell)) ||
    cells.some((cell) => /^0\d{2,}$/.test(cell)) ||
    cells.every((cell, i) => /^\d+$/.test(cell) && (i === 0 || +cell > +cells[i - 1]))
  );
}

const numberScale: Scale = (cell) => {
  const plain = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(cell)
    ? cell.replaceAll(',', '')
    : cell.replace(',', '.');
  return /^[-+]?(\d*\.)?\d+$/.test(plain) ? { rank: Number(plain), text: cell } : undefined;
};

/** Where the cells leave day and month in doubt, dates are told apart by year alone. */
function dateScale(cells: readonly string[]): Scale {
  const readings = cells.map(readDate).filter((r) => r['day-first'] !== r['month-first']);
  const orders = DATE_ORDERS.filter((order) => readings.every((reading) => reading[order]));
  const length = readings.length > 0 && orders.length !== 1 ? 4 : 10;
  return (cell) => {
    const reading = readDate(cell);
    const date = orders.length === 1 ? reading[orders[0]] : Object.values(reading).find(Boolean);
    const text = date?.slice(0, length);
    return text ? { rank: Date.parse(text), text } : undefined;
  };
}
