/** Short terms that need more than the right letters: abbreviations, and words with two senses. */
import { foldWord } from './fold.ts';
import { hasTwoSenses, isClinicalSense, isEveryday, isGrammar, isNeverTerm } from './ordinary.ts';

/** Whether the text from `start` to `end`, in UTF-16 units, is a mention of the term. */
export type Guard = (text: string, start: number, end: number) => boolean;

const LONGEST_ABBREVIATION = 5;
/** Characters on each side that a guard looks at. */
const AROUND = 30;
/** Letters that English could have as a word. "Gist" and "aids" pass; "copd" and "mri" do not. */
const SAYABLE =
  /^(?:[^aeiou]|[bcfgps]l|[bcdfgpt]r|[cpstw]h|s[ckmnptw]|s[cpt]r|thr|tw|kn|wr)?(?:[aeiouy]+[^aeiouy]{1,3})*?[aeiouy]+(?:[^aeiouy]|[lnr][^aeiouy]|[cgpst]h|ck|[cfpsx]t|s[kp]|m[bp]|ff|ght|w[ln])?s?$/;

function compact(term: string): string {
  return term.replace(/[^\p{L}\p{N}]/gu, '');
}

/**
 * `true` for a term that matches wherever its words do, and `false` for one that never should.
 * @param shouted Its whole entry is in capitals, which then do not show an abbreviation.
 */
export function guardFor(term: string, shouted: boolean): Guard | boolean {
  if (term.length > 3 * LONGEST_ABBREVIATION) return /\p{L}/u.test(term);
  const letters = compact(term);
  // One Han character can be a word.
  if (!/\p{L}/u.test(letters) || /^\P{sc=Han}$/u.test(letters)) return false;
  const key = foldWord(letters);
  if (isNeverTerm(key)) return false;
  const isOrdinary = isGrammar(key) || isEveryday(key);
  const hasCapitals = /.\p{Lu}|^\p{Lu}.$|\p{Lu}\p{N}/u.test(letters);
  const isSayable = SAYABLE.test(letters.toLowerCase());
  const isLongWord =
    term === letters && isSayable && !isOrdinary && letters.length >= (shouted ? 4 : 5);
  if (hasCapitals && letters.length <= LONGEST_ABBREVIATION && !isLongWord) {
    const anyCase = !isOrdinary && !isSayable && /\p{L}{3}|\p{N}/u.test(letters);
    return (text, start, end) => {
      const written = text.slice(start, end);
      if (anyCase && written.toLowerCase() === term.toLowerCase()) return true;
      const own = compact(written);
      if (own !== letters && own !== `${letters}s`) return false;
      return !isOrdinary || standsOut(text, start, end);
    };
  }
  if (isGrammar(key)) return false;
  if (!hasTwoSenses(key)) return true;
  return (text, start, end) => isClinicalSense(key, ...around(text, start, end));
}

/** "ALL" is leukaemia only among lower-case words, and not as a heading. */
function standsOut(text: string, start: number, end: number): boolean {
  const [before, after] = around(text, start, end);
  if (/^\s*:|^ \p{Lu}{2,}\b(?! \p{Ll})/u.test(after)) return false;
  return !/\p{Lu}{2} $/u.test(before) && /\p{Ll}/u.test(before + after || 'a');
}

function around(text: string, start: number, end: number): [before: string, after: string] {
  return [text.slice(Math.max(0, start - AROUND), start), text.slice(end, end + AROUND)];
}
