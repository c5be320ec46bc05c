/** Numbers whose meaning lies in their cell's format, of which the library tells nothing. */
import { pad } from '../dates.ts';
import { tagsOf } from './office-parts.ts';

type Show = (stored: string) => string | undefined;

const FILLED_CELL = /<c ([^<>]*)>(<f\b[^<>]*>(?:[^<]*<\/f>)?)?<v>([^<]+)(?=<)/g;
/** The built-in `[h]:mm:ss`. */
const ELAPSED_ID = '46';
const SECONDS_IN_DAY = 86_400;

/** The function rewrites such cells of a sheet as text. */
export function showingNumbers(styles: string): (sheet: string) => string {
  const shows = showsByStyle(styles);
  if (!shows.some(Boolean)) return (sheet) => sheet;
  const mend = (cell: string, attributes: string, formula = '', stored = ''): string => {
    const show = shows[Number(/\bs="(\d+)"/.exec(attributes)?.[1])];
    const text = /\bt="(?!n")/.test(attributes) ? undefined : show?.(stored);
    if (text === undefined) return cell;
    return `<c ${attributes.replace('t="n"', '')} t="str">${formula}<v>${text}`;
  };
  return (sheet) => sheet.replace(FILLED_CELL, mend);
}

function showsByStyle(styles: string): (Show | undefined)[] {
  const shows = new Map<string, Show>([[ELAPSED_ID, elapsed]]);
  for (const { numFmtId, formatCode } of tagsOf(styles, 'numFmt')) {
    if (/^00+$/.test(formatCode)) shows.set(numFmtId, padded(formatCode.length));
    else if (/\[(hh?|mm?|ss?)\]/i.test(formatCode)) shows.set(numFmtId, elapsed);
  }
  const cellStyles = styles.slice(styles.indexOf('<cellXfs'), styles.indexOf('</cellXfs>'));
  return tagsOf(cellStyles, 'xf').map(({ numFmtId }) => shows.get(numFmtId));
}

/** An identifier shown as 0012 may be the number 12. */
function padded(width: number): Show {
  return (stored) => (/^\d+$/.test(stored) ? stored.padStart(width, '0') : undefined);
}

/** A stay of 30 hours is the number 1.25, which would otherwise be read as a date. */
function elapsed(stored: string): string | undefined {
  const seconds = Math.round(Number(stored) * SECONDS_IN_DAY);
  if (!Number.isSafeInteger(seconds)) return undefined;
  const size = Math.abs(seconds);
  const parts = [Math.floor(size / 3600), Math.floor(size / 60) % 60, size % 60];
  return (seconds < 0 ? '-' : '') + parts.map(pad).join(':');
}
