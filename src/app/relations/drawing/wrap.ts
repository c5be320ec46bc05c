/** Breaks a part of a note into lines, where that cuts the fewest spans and links. */
import { countCodePoints } from '../../../data/annotations/offsets.ts';
import type { Range } from '../../../data/annotations/types.ts';
import type { Part } from '../../ui/marks.ts';
import type { Ruler } from './graph.ts';

/** With the space after it. A script that has no spaces breaks after 16 characters. */
const WORD = /\S{1,16}\p{M}*[^\S\n]{0,8}\n?|[^\S\n]{1,8}\n?|\n/gu;
/** A line may end early to keep a link whole, but keeps this share of the words that fit. */
const LEAST_SHARE = 0.4;
/** Or to end with a sentence, which is worth less. */
const SENTENCE = { share: 0.7, worth: 0.5 };

/**
 * White space becomes plain spaces, one for one, so that a ruler and the page agree on its width.
 * @param whole the stretches that are best not cut
 */
export function wrap(part: Part, width: number, ruler: Ruler, whole: readonly Range[]): Part[] {
  const lines: Part[] = [];
  const words: (Part & { width: number })[] = [];
  const endLine = (length: number): void => {
    const own = words.splice(0, length);
    const text = own.map((word) => word.text).join('');
    lines.push({ text, start: own[0].start, end: own[length - 1].end });
  };
  const bestLength = (): number => {
    const cuts = words.map(({ text, end }, index) => {
      const share = (index + 1) / words.length;
      if (share < LEAST_SHARE) return Infinity;
      const cut = whole.filter((each) => each.start < end && each.end > end).length;
      const bonus = share >= SENTENCE.share && /[.;!?] +$/.test(text) ? SENTENCE.worth : 0;
      return cut + Number(!text.endsWith(' ')) - bonus;
    });
    return cuts.lastIndexOf(Math.min(...cuts)) + 1;
  };

  let end = part.start;
  for (const found of part.text.match(WORD) ?? []) {
    const text = found.replace(/\s/g, ' ');
    const word = { text, start: end, end: (end += countCodePoints(text)), width: ruler(text) };
    while (words.length > 0 && words.reduce((sum, each) => sum + each.width, word.width) > width) {
      endLine(bestLength());
    }
    words.push(word);
    if (found.endsWith('\n')) endLine(words.length);
  }
  if (words.length > 0) endLine(words.length);
  return lines;
}
