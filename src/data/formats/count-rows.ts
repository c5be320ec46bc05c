/**
 * Counts the rows that are sure to be notes, in raw bytes, several times faster than they can be
 * decoded and parsed. Whatever is irregular goes uncounted, so a count is never too high.
 */
import { readBytes } from '../decode.ts';
import type { Bytes } from '../table.ts';
import type { Dialect } from './delimited-rows.ts';

/** A browser reads a file twice as fast in large blocks, asked for ahead. */
const BLOCK_BYTES = 1 << 24;
/** Into the next block, for the row that straddles the two. A longer row ends the count. */
const OVERLAP_BYTES = 1 << 20;
const [QUOTE, BACKSLASH, COLON, RETURN, NEWLINE, SPACE] = new TextEncoder().encode('"\\:\r\n ');
const [OPEN_BRACE, CLOSE_BRACE, LETTER_U] = new TextEncoder().encode('{}u');

/** What a `Scanner` returns for a row that is irregular or does not end. */
const STOP = -1;

/** Reads the row that begins at `start`, calls `found` if it is a note, and returns its end. */
type Scanner = (bytes: Uint8Array, start: number, found: () => void) => number;

async function countRows(blob: Bytes, scan: Scanner, enough: number): Promise<number> {
  const blockAt = (offset: number): Promise<Uint8Array> => {
    const block = readBytes(blob, offset, BLOCK_BYTES + OVERLAP_BYTES);
    // One that is read ahead may never be waited for.
    block.catch(() => {});
    return block;
  };
  let count = 0;
  const found = (): void => void count++;
  let [next, after] = [blockAt(0), blockAt(BLOCK_BYTES)];
  for (let offset = 0, done = 0; count < enough; offset += BLOCK_BYTES, done -= BLOCK_BYTES) {
    const bytes = await next;
    [next, after] = [after, blockAt(offset + 2 * BLOCK_BYTES)];
    if (offset === 0) {
      // In UTF-16, any byte may be half of another character.
      if (bytes.subarray(0, 1024).includes(0)) break;
      if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) done = 3;
    }
    const last = bytes.length < BLOCK_BYTES + OVERLAP_BYTES;
    while (done >= 0 && (last || done < BLOCK_BYTES)) done = scan(bytes, done, found);
    if (done < 0) break;
  }
  return count;
}

/**
 * Whether a cell is sure to hold a note: it has a visible character, other than in a JSON escape,
 * beyond the 8 bytes in which `NULL` and `=""` fit.
 */
function holdsNote(bytes: Uint8Array, start: number, end: number): boolean {
  for (let at = start; at < end; at++) {
    if (bytes[at] === BACKSLASH) at += bytes[at + 1] === LETTER_U ? 5 : 1;
    else if (at >= start + 8 && isVisible(bytes[at])) return true;
  }
  return false;
}

/** In UTF-8, the spaces beyond ASCII begin with C2, E1, E2, E3 or EF. */
function isVisible(byte: number): boolean {
  if (byte < 0x7f) return byte > QUOTE;
  return byte > 0xc2 && (byte < 0xe1 || byte > 0xe3) && byte !== 0xef;
}

export interface Layout {
  width: number;
  /** The notes' column. */
  index: number;
  /** Its name as written, by which a header is known wherever it is repeated. */
  name: string;
  /** The header's row, from 1. */
  headerRow: number;
}

export function countDelimited(
  blob: Bytes,
  { delimiter, newline, backslashes }: Dialect,
  { width, index, name, headerRow }: Layout,
  enough: number,
): Promise<number> {
  if (backslashes || !/^[,;|\t]$/.test(delimiter)) return Promise.resolve(0);
  const between = delimiter.charCodeAt(0);
  const lineEnd = newline.charCodeAt(0);
  // Only in ASCII is a name as long in every encoding. Quotes, a guard and a CR may be added.
  const longestName = (/^[ !#-~]*$/.test(name) ? 1 : 4) * name.length + 4;
  let rows = 0;

  return countRows(
    blob,
    (bytes, start, found) => {
      let isNote = false;
      let nextLine = -1;
      for (let at = start, cell = 0; ; at++, cell++) {
        const from = at;
        if (bytes[at] === QUOTE) {
          do {
            at = bytes.indexOf(QUOTE, at + 1) + 1;
            if (at === 0 || at + 1 >= bytes.length) return STOP;
          } while (bytes[at] === QUOTE);
          if (bytes[at] === RETURN && bytes[at + 1] === lineEnd) at++;
          if (bytes[at] !== between && bytes[at] !== lineEnd) return STOP;
        } else {
          if (nextLine < at) nextLine = bytes.indexOf(lineEnd, at);
          if (nextLine < 0) return STOP;
          const near = Math.min(nextLine, at + 32);
          while (at < near && bytes[at] !== between) at++;
          if (at === near && at < nextLine) {
            const further = bytes.subarray(at, nextLine).indexOf(between);
            at = further < 0 ? nextLine : at + further;
          }
        }
        if (cell === index) isNote = holdsNote(bytes, from, at) && at - from > longestName;
        if (bytes[at] === between) continue;
        // The row under the header may be dashes, and the one above it may be `sep=`.
        if (++rows > headerRow + 2 && isNote && cell + 1 === width) found();
        return at + 1;
      }
    },
    enough,
  );
}

export function countJsonLines(blob: Bytes, key: string, enough: number): Promise<number> {
  const wanted = new TextEncoder().encode(JSON.stringify(key));
  return countRows(
    blob,
    (bytes, start, found) => {
      let depth = 0;
      let isNote = false;
      let isValue = false;
      for (let at = start; at < bytes.length; at++) {
        const byte = bytes[at];
        if (byte === QUOTE) {
          const from = at;
          at = closingQuote(bytes, at);
          if (at < 0) break;
          if (isValue) isNote = holdsNote(bytes, from, at);
          isValue = depth === 1 && wanted.every((each, i) => bytes[from + i] === each);
        } else if (byte === NEWLINE) {
          if (depth !== 0) return STOP;
          if (isNote) found();
          return at + 1;
        } else if (byte !== COLON && byte !== SPACE) {
          isValue = false;
          if (byte === OPEN_BRACE) depth++;
          else if (byte === CLOSE_BRACE) depth--;
        }
      }
      return STOP;
    },
    enough,
  );
}

function closingQuote(bytes: Uint8Array, opening: number): number {
  let at = opening;
  let escapes;
  do {
    at = bytes.indexOf(QUOTE, at + 1);
    for (escapes = 0; bytes[at - 1 - escapes] === BACKSLASH;) escapes++;
  } while (escapes % 2 === 1);
  return at;
}
