/**
 * Turns a file's offsets into code points. Tools count characters in different ways and do not say
 * how, so each way is tried against the text that the file quotes.
 */
import { collapseSpaces } from '../words.ts';
import type { Range, Report } from './types.ts';

/** A stretch of text as a file gives it. */
export interface Claim {
  /** As in "a.ann, line 7". */
  place: string;
  ranges: Range[];
  /** The text of the ranges, joined by spaces. */
  quote?: string;
  /** The file gives no end, so the range's length is the quote's, already in code points. */
  startOnly?: boolean;
}

export interface Note {
  text: string;
  /** Where its annotations are, for a warning. */
  place: string;
  /** Its file began with a byte-order mark, which is not in `text` but may have been counted. */
  marked?: boolean;
  /** It was annotated in a browser, so offsets that quote nothing may not be in code points. */
  fromBrowser?: boolean;
  /** Its marks are mostly of whole words, which then show how offsets that quote nothing count. */
  ofWords?: boolean;
}

/** How a file's offsets differ from code points. */
interface Counting {
  /** A character beyond U+FFFF counts as two. */
  units?: true;
  /** What a line end counts as, where that is not its length. */
  lineEnd?: 1 | 2;
  /** The byte-order mark counts. */
  mark?: true;
  /** A letter and its accent count as one. */
  composed?: true;
}

const CODE_POINTS: Counting = {};
const ACCENT = /[\u0300-\u036f]/;
const ASTRAL = /[\uD800-\uDBFF][\uDC00-\uDFFF]/;

/** Converts between code points and the UTF-16 units by which strings are indexed. */
export class CodePoints {
  readonly length: number;
  private readonly text: string;
  /** Absent where the two are the same. */
  private readonly units?: Int32Array;

  constructor(text: string) {
    this.text = text;
    this.length = text.length;
    if (!ASTRAL.test(text)) return;
    this.units = new Int32Array(text.length + 1);
    this.length = 0;
    let unit = 0;
    for (const character of text) this.units[++this.length] = unit += character.length;
  }

  slice(start: number, end: number): string {
    return this.text.slice(this.units?.[start] ?? start, this.units?.[end] ?? end);
  }

  quote(ranges: readonly Range[]): string {
    return ranges.map(({ start, end }) => this.slice(start, end)).join(' ');
  }
}

export function countCodePoints(text: string): number {
  return ASTRAL.test(text) ? new CodePoints(text).length : text.length;
}

/** Each claim's ranges in code points. One that cannot be placed is reported, and has none. */
export function locate(
  note: Note,
  claims: readonly Claim[],
  report: Report,
): (Range[] | undefined)[] {
  if (claims.length === 0) return [];
  const points = new CodePoints(note.text);
  const attempts = [];
  const evidence =
    note.fromBrowser || note.ofWords || claims.some(({ quote }) => quote !== undefined);
  for (const counting of evidence ? countingsOf(note) : [CODE_POINTS]) {
    const convert = converter(note.text, points, counting);
    const found = claims.map(convert);
    const fits = found.map((ranges, i) =>
      ranges ? fit(note, points, ranges, claims[i].quote) : 0,
    );
    attempts.push({ counting, found, fits, total: fits.reduce((sum: number, n) => sum + n, 0) });
    if (fits.every((each) => each === EXACT)) break;
  }
  attempts.sort((a, b) => b.total - a.total);

  const used = new Set<Counting>();
  const located = [];
  for (const [i, { place, quote, ranges }] of claims.entries()) {
    // With nothing quoted, one span cannot show that it counts differently from the rest.
    const attempt = quote === undefined ? attempts[0] : attempts.find(({ fits }) => fits[i] > 0);
    const found = attempt?.found[i];
    located.push(found);
    if (!found) {
      const inside = attempts[0].found[i];
      const fault = inside ? 'do not hold the text that it quotes' : 'mark no part of the note';
      const offsets = `${ranges[0].start} to ${ranges[ranges.length - 1].end}`;
      report.skip(place, `its offsets, ${offsets}, ${fault}`);
    } else if (
      found.some(({ start, end }, k) => start !== ranges[k].start || end !== ranges[k].end)
    ) {
      used.add(attempt.counting);
    }
  }
  for (const counting of used) {
    report.warn(`Offsets in ${note.place} count ${describe(counting)}, and were converted.`);
  }
  return located;
}

/** The ways of counting that differ for this text, the likeliest first. */
function countingsOf({ text, marked, fromBrowser }: Note): Counting[] {
  const differences: (Counting | false | undefined)[] = [
    ASTRAL.test(text) && { units: true },
    // A note annotated on Windows may have had its line ends changed since, as Git does.
    text.includes('\r\n') ? { lineEnd: 1 } : text.includes('\n') && !fromBrowser && { lineEnd: 2 },
    marked && { mark: true },
    ACCENT.test(text) && { composed: true },
  ];
  const countings = [CODE_POINTS];
  for (const difference of differences) {
    if (difference) countings.push(...countings.map((each) => ({ ...each, ...difference })));
  }
  return fromBrowser ? countings.sort((a, b) => Number(!a.units) - Number(!b.units)) : countings;
}

function describe({ units, lineEnd, mark, composed }: Counting): string {
  const ways = [
    units && 'UTF-16 units',
    lineEnd && `a line end as ${lineEnd === 1 ? 'one character' : 'two characters'}`,
    mark && 'the byte-order mark',
    composed && 'an accented letter as one character',
  ];
  return ways.filter(Boolean).join(' and ');
}

function converter(
  text: string,
  points: CodePoints,
  counting: Counting,
): (claim: Claim) => Range[] | undefined {
  const table = counting === CODE_POINTS ? undefined : tabulate(text, counting);
  const at = (offset: number): number => (table ? (table[offset] ?? -1) : offset);
  return ({ ranges, startOnly }) => {
    const found = ranges.map(({ start, end }) => ({
      start: at(start),
      end: startOnly ? at(start) + end - start : at(end),
    }));
    const sound = found.every(
      ({ start, end }) => start >= 0 && start < end && end <= points.length,
    );
    return sound ? found : undefined;
  };
}

/** The code point at each of the file's offsets, or -1 in the middle of a character. */
function tabulate(text: string, { units, lineEnd, mark, composed }: Counting): Int32Array {
  const table = new Int32Array(2 * text.length + 2).fill(-1);
  let offset = mark ? 1 : 0;
  let point = 0;
  let previous = '';
  table[0] = table[offset] = 0;
  for (const character of text) {
    if (lineEnd && character === '\n') offset += previous === '\r' ? lineEnd - 1 : lineEnd;
    else if (!(composed && ACCENT.test(character))) offset += units ? character.length : 1;
    table[offset] = ++point;
    previous = character;
  }
  return table;
}

const EXACT = 3;
const LOOSE = 2;
const WORD = /^[\p{L}\p{N}\p{M}]{2}$/u;

/** How well the ranges hold the quote; 0 if they do not. */
function fit(note: Note, points: CodePoints, ranges: Range[], quote?: string): number {
  if (quote === undefined) {
    const telling = note.fromBrowser || note.ofWords;
    const clean = !telling || ranges.every((range) => holdsWholeWords(points, range));
    return clean ? EXACT : 1;
  }
  // Bounds the work by the size of the file, however long the ranges claim to be.
  const length = ranges.reduce((sum, { start, end }) => sum + end - start, 0);
  if (length > 4 * quote.length + 256) return 0;
  const held = points.quote(ranges);
  if (held.replace(/\s/g, ' ') === quote.replace(/\s/g, ' ')) return EXACT;
  return collapseSpaces(held).normalize() === collapseSpaces(quote).normalize() ? LOOSE : 0;
}

function holdsWholeWords(points: CodePoints, { start, end }: Range): boolean {
  const splits = (at: number): boolean =>
    at > 0 && at < points.length && WORD.test(points.slice(at - 1, at + 1));
  const edges = points.slice(start, start + 1) + points.slice(end - 1, end);
  return !splits(start) && !splits(end) && !/\s/.test(edges);
}
