/** The sentences of a clinical note, in which a heading or an item of a list is one too. */
import { offsetsOf } from './code-points.ts';
import { isWrapped, LINE_BREAK } from './lines.ts';

export interface Sentence {
  start: number;
  end: number;
}

const ENDING = new RegExp(String.raw`[.!?。！？]+["'’”)\]]*|(${LINE_BREAK.source})`, 'g');
const REACH = 16;

/** Case matters: MS and MR are diagnoses. */
const NEVER_LAST =
  /\b(?:Drs?|DR|Mrs?|MRS|Ms|Mx|Prof|St|[Vv]s|[Ff]igs?|[Aa]pprox|cf|e\.g|i\.e|(?:Dr|Mrs?|Ms|Prof)\.? \p{Lu})$/u;
const ABBREVIATION =
  /(?:\b\p{L}|\b(?:etc|al|[Pp]t|incl|esp|spp?|[Hh]x|[Dd]x|[Ss]taph|[Ss]trep|neg|abd))$/u;
const ITEM_NUMBER = /(?:^|[\n\r]|[.:] )[ \t]*(?:\d{1,2}|\p{Lu})$/u;

/** In code points, trimmed and in order. Together they hold every character but white space. */
export function splitSentences(text: string): Sentence[] {
  const { toPoint } = offsetsOf(text);
  const sentences: Sentence[] = [];
  let from = 0;
  for (const to of sentenceEnds(text)) {
    const whole = text.slice(from, to);
    const start = to - whole.trimStart().length;
    if (start < to) {
      sentences.push({ start: toPoint(start), end: toPoint(from + whole.trimEnd().length) });
    }
    from = to;
  }
  return sentences;
}

/** Where the text is cut, in UTF-16 units. The last is its length. */
export function sentenceEnds(text: string): number[] {
  const ends: number[] = [];
  for (const { 0: mark, 1: lineBreak, index } of text.matchAll(ENDING)) {
    const end = index + mark.length;
    if (lineBreak ? !isWrapped(text, index, end) : endsSentence(text, index, end)) ends.push(end);
  }
  ends.push(text.length);
  return ends;
}

function endsSentence(text: string, start: number, end: number): boolean {
  const mark = text[start];
  if (mark > '~') return true;
  const before = text.slice(Math.max(0, start - REACH), start);
  const after = text.slice(end, end + REACH);
  // A space left out, as in "no fever.Cough".
  const isRunOn = /^\p{Lu}\p{Ll}/u.test(after) && /\p{Ll}{3}$/u.test(before);
  if (!/^\s/.test(after) && !isRunOn) return false;
  // In "? pneumonia" the mark belongs to what follows.
  if (mark !== '.') return mark === '!' || /[\p{L}\p{N})]$/u.test(before);
  if (NEVER_LAST.test(before)) return false;
  // After a colon, a number at the end of a line is a value.
  if (ITEM_NUMBER.test(before) && !/: (?!1$)\S+$/.test(before)) return false;
  if (/\b[Nn]o$/.test(before)) return !/^ \d/.test(after);
  return !ABBREVIATION.test(before) || !/^\s+[\p{Ll}\p{N}(]/u.test(after);
}
