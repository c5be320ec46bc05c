/** Finds the cues in a note, and settles which role each plays where it stands. */
import { sentenceEnds } from '../text/sentences.ts';
import { isAlphanumeric, type Words } from '../text/words.ts';
import { NO_CUE, type Cue, type Cues, type Found } from './cues.ts';
import { BITS } from './flags.ts';

export interface Passage extends Words {
  readonly text: string;
  /** By word: 1 if it is the first of a sentence. */
  readonly opens: Uint8Array;
  /** By word: the cue that starts there. */
  readonly cueAt: readonly (Found | undefined)[];
}

/** Parts a question from its answer on a form. */
export const SEPARATORS = new Set([':', '-', '—', '=', '?', '\t', '|', '(', '[', '…']);
export const CONJUNCTION = /^(?:and|n?or|&)$/i;
const LONGEST_LABEL = 4;

/** @param spans As indices of words. A cue in the middle of one, as in "migraine without aura", is none. */
export function findCues(
  text: string,
  words: Words,
  cues: Cues,
  spans: readonly { start: number; end: number }[],
): Passage {
  const { written, starts } = words;
  const { length } = written;
  const opens = new Uint8Array(length + 1);
  opens[0] = opens[length] = 1;
  let word = 0;
  for (const end of sentenceEnds(text)) {
    while (starts[word] < end) word++;
    opens[word] = 1;
  }
  // By word: the furthest end of the spans that start before it.
  const covered = new Int32Array(length + 2);
  for (const { start, end } of spans) covered[start + 1] = Math.max(covered[start + 1], end);
  for (let at = 1; at < length; at++) covered[at] = Math.max(covered[at], covered[at - 1]);

  const cueAt = new Array<Found | undefined>(length).fill(undefined);
  const cueFrom = cues.finder(words);
  const passage = { ...words, text, opens, cueAt };
  for (let at = 0; at < length;) {
    const found = cueFrom(at);
    if (!found || found.end < covered[at] || crossesSentences(opens, found)) at++;
    else {
      const cue = settle(passage, found, cueFrom);
      cueAt[at] = { cue, start: at, end: found.end };
      // A stop such as "and was" must not hide the cue "was negative".
      at = isLimit(cue) ? at + 1 : found.end;
    }
  }
  return passage;
}

function crossesSentences(opens: Uint8Array, { start, end }: Found): boolean {
  for (let at = start + 1; at < end; at++) if (opens[at]) return true;
  return false;
}

function isLimit(cue: Cue): boolean {
  const marks =
    cue.before ?? cue.after ?? cue['after one'] ?? cue['just before'] ?? cue['just after'];
  return (marks ?? cue.answer ?? cue.heading ?? cue.affirm ?? cue.ignore) === undefined;
}

function settle(
  passage: Passage,
  found: Found,
  cueFrom: (start: number) => Found | undefined,
): Cue {
  const { written, starts, ends, opens } = passage;
  const { start, end } = found;
  let { cue } = found;
  if (cue.answer !== undefined) {
    if (isAnswer(passage, found)) return { ...NO_CUE, answer: cue.answer };
    cue = { ...cue, answer: undefined };
  }
  if (
    !(cue.before || cue['just before']) ||
    !(cue.after || cue['after one'] || cue['just after'])
  ) {
    return cue;
  }
  // It can look either way, as in "is likely pneumonia" and "pneumonia is likely".
  const back = { ...cue, before: 0, 'just before': 0 };
  const forward = { ...cue, after: 0, 'after one': 0, 'just after': 0 };
  if (opens[end] || !isAlphanumeric(written[end]) || CONJUNCTION.test(written[end])) {
    return opens[start] ? forward : back;
  }
  if (cueFrom(end)?.cue.pause) return back;
  // A mark goes with the word that it touches: "?fracture", "fracture? yes".
  if (ends[start - 1] === starts[start] && ends[end - 1] < starts[end]) return back;
  // "Aspirin was not given today" and "she was not given aspirin" must both be negated.
  return cue['just after'] || cue.before === BITS.uncertain ? forward : cue;
}

/** "Fever: no" is an answer, and "Chest: no wheeze" is not. */
function isAnswer({ written, opens }: Passage, { cue, start, end }: Found): boolean {
  const isAsked =
    written[start - 1] === '\n' ? written[start - 2] === ':' : SEPARATORS.has(written[start - 1]);
  const isLast = opens[end] === 1 || /^[.,;)\]|\t\n]$/.test(written[end]);
  if (isAsked && (isLast || startsLabel(written, end))) return true;
  // Only a denial in full is trusted in a looser form: "fever no." or "fever: none since Monday".
  const denies = ((cue.answer ?? 0) & (BITS.negated | BITS.negativeResult)) > 0;
  if (!denies || written[start].length === 1) return false;
  if (isLast) return !opens[start];
  return isAsked && (written[end] === '-' || !(cue.before || cue['just before']));
}

function startsLabel(written: readonly string[], start: number): boolean {
  for (let at = start; at <= start + LONGEST_LABEL && at < written.length; at++) {
    if (!isAlphanumeric(written[at])) return at > start && /^[:=]$/.test(written[at]);
    // In "no wheeze Heart: normal", the label starts later.
    if (at > start && /^\p{Lu}/u.test(written[at]) && /^\p{Ll}/u.test(written[start])) break;
  }
  return false;
}
