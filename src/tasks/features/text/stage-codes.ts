/** TNM and grade codes, which reports run together ("pT2N1aMX") and scanners misread ("pNO", "Tla"). */
import type { Word } from './words.ts';

const CODE =
  /(?<lead>[yrYR]{0,2}[pP] ?|[yr]?c|y)?(?<axis>[TNMG]|(?<=p)[tnm])(?<gap> ?)(?<value>is|I{1,3}|[0-4OolXxi])(?:mic?|[a-dA-D]\d?)?(?:m|i[+-]|sn)?(?=$|[^\p{L}\d.%]|\.(?!\d)|[pc]?[TNMGLVR][\dOoXxIl ])/gu;
/** What may lie between two codes of one stage. */
const BETWEEN = /^[\s,;/.]*(?:\([^()]{0,12}\)[\s,;/]*)?$/;
const STAGING = /stag(?:e|ing)|TNM|AJCC|UICC|patholog|primary tumou?r/i;
const GRADING = /grad(?:e|ing)|carcinoma|cancer|differentiated|classification/i;
/** How many characters before a code are searched for those words. */
const NEAR = 32;
const MISREAD: Record<string, string> = { o: '0', l: '1', i: '1', ii: '2', iii: '3' };

interface Code extends Word {
  readonly lead: string;
  readonly axis: string;
  /** As written, it could be a word: "NO", "MI", "PT 1". */
  readonly isDoubtful: boolean;
}

/** A word for each code, without its subdivision: `pt2`, `pn0`, `ct3` or `grade 2`. */
export function stageCodes(text: string): Word[] {
  const codes: Code[] = [];
  for (const match of text.matchAll(CODE)) {
    const { lead = '', axis, gap, value } = match.groups as Record<string, string | undefined>;
    const start = match.index;
    if (/[\p{L}\d]/u.test(text.charAt(start - 1)) && codes.at(-1)?.end !== start) continue;
    const written = String(value).toLowerCase();
    const level = MISREAD[written] ?? written;
    const letter = String(axis).toLowerCase();
    codes.push({
      text:
        letter === 'g' ? `grade ${level}` : `${lead.endsWith('c') ? 'c' : 'p'}${letter}${level}`,
      start,
      end: start + match[0].length,
      lead,
      axis: letter,
      isDoubtful: letter !== 'g' && (gap !== '' || !/^[\dx]$/.test(written)),
    });
  }
  const areLinked = (first: Code | undefined, second: Code | undefined): boolean => {
    if (!first || !second || first.axis === second.axis) return false;
    const between = text.slice(first.end, second.start);
    // "pT2. No tumour at the margin" has no N0.
    const isEnglish = between.includes('.') || (between !== '' && text[second.start + 1] === 'o');
    return BETWEEN.test(between) && !(second.isDoubtful && !second.lead && isEnglish);
  };
  const isFirm = ({ lead, isDoubtful }: Code): boolean => !isDoubtful || /[pc]$/.test(lead);
  return codes.filter((code, i) => {
    const { start, lead, axis, isDoubtful } = code;
    const before = text.slice(Math.max(0, start - NEAR), start);
    const partners = [
      ...(areLinked(codes[i - 1], code) ? [codes[i - 1]] : []),
      ...(areLinked(code, codes[i + 1]) ? [codes[i + 1]] : []),
    ];
    if (partners.length > 0 && ([code, ...partners].some(isFirm) || STAGING.test(before)))
      return true;
    // A bare T2 may be a kind of scan, N1 a group of nodes, and G3 a cassette.
    if (axis === 'g') return GRADING.test(before.replace(/^.*[^,]\. /s, ''));
    if (lead) return isFirm(code);
    return (!isDoubtful || (axis === 't' && code.text !== 'pt0')) && STAGING.test(before);
  });
}
