/** Tells a line that was wrapped to fit a page from one that its writer ended. */

/** Characters looked at on each side. A longer line was not wrapped. */
const REACH = 140;
/** Lines this long were probably cut by the margin, given a next line in lower case or in capitals. */
const FULL = { lower: 35, capitals: 50 };

export const LINE_BREAK = /\r\n?|[\n\v\f\u0085\u2028\u2029]/;
export const LIST_MARK = /^\s*(?:[-–—*•·▪◦‣>#☐☑☒✓✗]|\[.?\]|\(?(?:\d{1,2}|[a-z])[.)]\s)/u;
const LABEL = /^\s*\p{L}[\p{L}\p{N}/&'-]*(?: [\p{L}\p{N}/&'-]+){0,3} ?[:=\t]/u;
const ANSWERED = /[:=?\t-] *(?:no|not|denies|denied)$/i;
const UNFINISHED =
  /(?:[,(/]|\b(?:of|and|n?or|the|an|any|with|without|for|to|in|from|no|not|denie[sd]|has|had|is|was|were))$/i;

/** Whether the sentence runs on over the line break from `start` to `end`, in UTF-16 units. */
export function isWrapped(text: string, start: number, end: number): boolean {
  const next = text.slice(end, end + REACH).split(LINE_BREAK, 1)[0];
  if (!/\S/.test(next) || LIST_MARK.test(next)) return false;
  const lines = text.slice(Math.max(0, start - REACH), start).split(LINE_BREAK);
  const line = lines[lines.length - 1].trim();
  if (line === '' || line.endsWith(':') || ANSWERED.test(line)) return false;
  if (LABEL.test(next) && !(line.length >= FULL.capitals && /^\s*\p{Ll}/u.test(next))) return false;
  if (UNFINISHED.test(line)) return true;
  // The items of a list are capitalised alike.
  if (/^\s*[\p{Ll}(]/u.test(next)) {
    return line.length >= FULL.lower || (/^\P{L}*\p{Lu}.* /u.test(line) && !LABEL.test(line));
  }
  const isFull = line.length >= FULL.capitals && line.length < REACH - 20;
  return isFull && /^\s*(?:\p{Lu}{2}|\p{N})/u.test(next);
}
