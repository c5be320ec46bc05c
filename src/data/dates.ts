/** Reads the ways in which dates are written into ISO 8601, never guessing day from month. */
import type { DateOrder } from './document.ts';

/** What a cell means in each order; undefined where it is no date in that order. */
export type DateReadings = Record<DateOrder, string | undefined>;

const MAX_LENGTH = 64;
const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const TIME =
  /(?:t|,? (?:at )?|:)(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(z|utc|gmt|[+-]\d\d(?::?\d\d)?)?$/;
/** Oracle exports `09-MAR-24 10.30.00.000000 AM`. */
const ORACLE_TIME = /(?<=\d) (\d\d)\.(\d\d)\.(\d\d)(?!\d)/;
const YEAR_FIRST = /^(\d{4})[-/. ] ?(\d\d?|[a-z]+)[-/. ] ?(\d\d?)\.?$|^(\d{4})(\d\d)(\d\d)$/;
const DAY_AND_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?(?: of)?[-/ ]?([a-z]+)[-/., ]*(\d{4}|\d\d)$/;
const NAME_AND_DAY = /^([a-z]+)[-/. ]+(\d\d?)(?:st|nd|rd|th)?[-/, ]+(\d{4}|\d\d)$/;
const NUMBERS = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)$/;
/** ISO 8601 and FHIR allow a year or a month alone. */
const PARTIAL = /^(19|2\d)\d\d(-(0[1-9]|1[0-2]))?$/;
/** Excel's count of days, as it shows in a cell that has lost its format: 1927 to 2064. */
const SERIAL = /^[1-5]\d{4}(\.\d+)?$/;
const SERIAL_OF_1970 = 25_569;
/** As in POSIX, 68 is 2068 and 69 is 1969. */
const FIRST_SHORT_YEAR = 69;

export function readDate(cell: string): DateReadings {
  const same = (date?: string): DateReadings => ({ 'day-first': date, 'month-first': date });
  if (cell.length > MAX_LENGTH) return same();
  const text = cell
    .trim()
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(WEEKDAY, '')
    .replace(ORACLE_TIME, ' $1:$2:$3');
  if (PARTIAL.test(text)) return same(text);
  if (SERIAL.test(text)) return same(wallClock(new Date((+text - SERIAL_OF_1970) * 86_400_000)));

  const clock = TIME.exec(text);
  const time = clock ? isoTime(clock) : '';
  if (time === undefined) return same();
  const day = text.slice(0, clock?.index);
  let parts: RegExpExecArray | null;
  if ((parts = YEAR_FIRST.exec(day))) {
    const [year, month, date] = parts.slice(1).filter(Boolean);
    return same(isoDate(year, month, date, time));
  }
  if ((parts = DAY_AND_NAME.exec(day))) return same(isoDate(parts[3], parts[2], parts[1], time));
  if ((parts = NAME_AND_DAY.exec(day))) return same(isoDate(parts[3], parts[1], parts[2], time));
  if (!(parts = NUMBERS.exec(day))) return same();
  return {
    'day-first': isoDate(parts[3], parts[2], parts[1], time),
    'month-first': isoDate(parts[3], parts[1], parts[2], time),
  };
}

export function isDate(cell: string): boolean {
  return Object.values(readDate(cell)).some(Boolean);
}

/** Workbooks and Parquet hold a time with no zone as if it were UTC, and with rounding errors. */
export function wallClock(date: Date): string {
  const seconds = new Date(Math.round(date.getTime() / 1000) * 1000);
  return seconds.toJSON()?.replace(/(T00:00:00)?\.000Z$/, '') ?? '';
}

export const pad = (value: string | number): string => String(value).padStart(2, '0');

function isoDate(year: string, month: string, day: string, time: string): string | undefined {
  const full = year.length > 2 ? +year : +year + (+year < FIRST_SHORT_YEAR ? 2000 : 1900);
  const named = month.length > 2 ? MONTHS.findIndex((name) => name.startsWith(month)) + 1 : +month;
  const date = new Date(Date.UTC(full, named - 1, +day));
  const exists = full >= 1000 && date.getUTCMonth() === named - 1 && date.getUTCDate() === +day;
  return exists ? `${full}-${pad(named)}-${pad(day)}${time}` : undefined;
}

/** Empty for midnight with no zone, which is how databases export a date alone. */
function isoTime(clock: RegExpExecArray): string | undefined {
  const [, hours, minutes, seconds = '00', fraction = '', half, zone = ''] = clock;
  if (+hours > (half ? 12 : 23) || +minutes > 59 || +seconds > 59) return undefined;
  const hour = half ? (+hours % 12) + (half === 'p' ? 12 : 0) : +hours;
  const offset = /^[+-]/.test(zone)
    ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}`
    : zone && 'Z';
  const rest = /[1-9]/.test(fraction) ? `.${fraction.slice(1)}` : '';
  const time = `T${pad(hour)}:${minutes}:${seconds}${rest}${offset}`;
  return time === 'T00:00:00' ? '' : time;
}
