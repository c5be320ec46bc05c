/** How far cues such as "was ruled out", and the answers on a form, reach into the words before. */
import { isAlphanumeric } from '../text/words.ts';
import { BITS } from './flags.ts';
import { CONJUNCTION, SEPARATORS, type Passage } from './passage.ts';

const FURTHEST = 80;
/** In words. What is longer, between commas, is a clause and no item of a list. */
const LONGEST = { item: 6, subject: 12 };
const BARE_DENIAL = /^(?:no|nil)$/i;

/** By word: the flags that later cues set, and those that they take away. */
export function reachBack(passage: Passage): { marked: Uint8Array; cleared: Uint8Array } {
  const { written, cueAt } = passage;
  const [marked, cleared] = [new Uint8Array(written.length), new Uint8Array(written.length)];
  const mark = (flags: Uint8Array, bits: number, end: number, list: boolean): void => {
    for (let at = subjectStart(passage, end, bits, list); at < end; at++) flags[at] |= bits;
  };

  for (const found of cueAt) {
    if (!found) continue;
    const { cue, start } = found;
    if (cue.answer !== undefined) {
      const end = questionEnd(passage, start);
      if (cue.answer !== 0) mark(marked, cue.answer, end, true);
      // The question mark of "Fever? No" expresses no doubt.
      const settled =
        (cue.answer === 0 ? BITS.negated : 0) | (written[end] === '?' ? BITS.uncertain : 0);
      if (settled !== 0) mark(cleared, settled & ~cue.answer, end, false);
    }
    if (cue.after) mark(marked, cue.after, start, true);
    if (cue['after one']) mark(marked, cue['after one'], start, false);
    if (cue.between) mark(marked, cue.between, start, false);
    if (cue['just after'] && !passage.opens[start]) marked[start - 1] |= cue['just after'];
    if (cue.affirm) {
      // "No fever, cough present", but not "no fever, cough or rash present".
      const from = subjectStart(passage, start, cue.affirm, false);
      const isOwnItem = written[from - 1] === ',' && !written.slice(from, start).some(isListing);
      const isCued = cueAt.slice(from, start).some((each) => each?.cue.before);
      if (isOwnItem && !isCued) mark(cleared, cue.affirm, start, false);
    }
    if (cue.duration && isSecondStatement(passage, start))
      mark(cleared, cue.duration, start, false);
  }
  return { marked, cleared };
}

/**
 * Whether the item that ends at `end` is as the cough in "No fever, cough for a week". A verb ("denies",
 * "has had no"), a third item or an "or" shows a list, all of which the duration is about.
 */
function isSecondStatement(passage: Passage, end: number): boolean {
  const { written, opens, cueAt } = passage;
  const comma = subjectStart(passage, end, BITS.negated, false) - 1;
  if (written[comma] !== ',') return false;
  let first = comma;
  while (!opens[first] && comma - first <= LONGEST.item && !/^[,;:]$/.test(written[first - 1])) {
    first--;
  }
  if (!BARE_DENIAL.test(written[first])) return false;
  let last = end;
  while (!opens[last] && last - end < FURTHEST) last++;
  return (
    !written.slice(comma, last).some((word) => /^n?or$/i.test(word)) &&
    !cueAt.slice(comma, end).some((each) => each?.cue.before ?? each?.cue['just before'])
  );
}

function isListing(word: string): boolean {
  return CONJUNCTION.test(word);
}

function questionEnd({ written }: Passage, answer: number): number {
  let end = written[answer - 1] === '\n' ? answer - 1 : answer;
  while (answer - end < 4 && SEPARATORS.has(written[end - 1])) end--;
  return end;
}

/**
 * The first word of what a cue at `end` speaks of. It passes a comma only within a list, which a
 * conjunction shows, and passes "and" only if the cue can take a `list`.
 */
function subjectStart(passage: Passage, end: number, bits: number, list: boolean): number {
  const { written, opens, cueAt } = passage;
  let [start, depth, length, listed] = [end, 0, 0, false];
  // The last place where the subject could start, if what lies before proves to be a clause.
  let sure = -1;
  if (opens[end] && written[end] !== '?') return end;
  for (let at = end - 1; at >= 0 && end - at <= FURTHEST; at--) {
    const word = written[at];
    const found = cueAt[at];
    if (word === ')' || word === ']') depth++;
    else if (word === '(' || word === '[') {
      if (--depth < 0) break;
    } else if (depth === 0) {
      const { stop = 0, end: ending = 0, pause = 0, answer, affirm } = found?.cue ?? {};
      if (word === ':' || answer !== undefined) break;
      if ((stop | ending) & bits || affirm) return sure < 0 || found?.cue.end ? start : sure;
      if (pause & bits && sure >= 0) return sure;
      if (word === ',') {
        if (!listed && at < end - 1) break;
        // After ", and" may come a list's last item or a new clause: another comma shows a list.
        if (sure < 0 || length > 0) sure = /^and$/i.test(written[at + 1]) ? at + 1 : -1;
        length = 0;
      } else if (isListing(word)) {
        if (!list && /^(?:and|&)$/i.test(word)) break;
        [listed, length] = [true, 0];
      } else if (isAlphanumeric(word) && ++length > (listed ? LONGEST.item : LONGEST.subject))
        break;
    }
    start = at;
    if (opens[at]) break;
  }
  return Math.max(start, sure);
}
