/** The many ways to write an Allred score, an H-score, a Nottingham sum or a share of cells, each given one form. */
import type { Word } from './words.ts';

const IS = String.raw`(?:[\s:=-]|\b(?:total|score|of|is)\b){0,8}`;
/** The number goes no further, and starts no range or sum. */
const WHOLE = String.raw`(?!\d|\.\d|-\d| to \d| ?[+%]| ?/ ?\d| (?:out )?of \d)`;
const COUNTED =
  '(?:of|with|tumou?r|invasive|cells|nuclei|nuclear|positive|positivity|stain(?:ing|ed))';
const outOf = (top: number): string => String.raw`(?: ?(?:/|(?:out )?of) ?${top})?${WHOLE}`;
const sum = (terms: string): number => terms.split('+').reduce((all, own) => all + Number(own), 0);

/** A pattern, and the words for what it captures. */
const FORMS: [string, (captured: string) => string][] = [
  [
    String.raw`\b(?:allred|quick ?score|q[ -]?score)${IS}([0-5] ?\+ ?[0-3]|[0-8])(?: ?= ?\d)?${outOf(8)}`,
    (terms) => `${sum(terms)} / 8`,
  ],
  // A cell adds at most 3, so at least a third as many stain. Laboratories differ over 1 to 9.
  [
    String.raw`\bh[ -]?score${IS}(0|[1-9]\d|[12]\d\d|300)${outOf(300)}`,
    (score) => `${Math.floor(Number(score) / 3)} %`,
  ],
  [
    String.raw`\b([1-3] ?\+ ?[1-3] ?\+ ?[1-3])(?: ?= ?\d)?${outOf(9)}`,
    (terms) => `${sum(terms)} / 9`,
  ],
  [String.raw`\b(?<!- ?|to |or )([4-9]) points\b`, (points) => `${points} / 9`],
  [
    String.raw`\b(?:score|sum|total)(?<=(?:nottingham|richardson|elston|sbr)[a-z ()]{0,30})[\s.:=)]{1,3}([4-9])${outOf(9)}`,
    (total) => `${total} / 9`,
  ],
  // In "percent positive: 0" and "positive cells: 0%", "positive" only says what is counted.
  [
    String.raw`(?:(?:%|\bpercent(?:age)?)(?<!\d ?(?:%|percent))(?: ${COUNTED}){1,7}|\bpositive(?: ${COUNTED}){1,3}(?=[ :=<>\d]+%)) ?[:=] ?([<>]? ?\d+)(?: ?%)?${WHOLE}`,
    (share) => `${share.replace(/([<>]) ?/, '$1 ')} %`,
  ],
  // A total is Nottingham's where it follows that score's parts.
  [
    String.raw`\b(?:total(?= score)|(?:total|overall)(?=${IS}\d ?/ ?9))(?<=\b(?:mito[st]|pleomorph|tubul)[^]{0,50})${IS}([3-9])${outOf(9)}`,
    (total) => `nottingham ${total} / 9`,
  ],
  [
    String.raw`(?<=\ber ?/ ?pg?r[ :(]{0,3})([+-] ?/ ?[+-])`,
    (signs) =>
      signs
        .replace(/ ?\/ ?/, ' / ')
        .replaceAll('+', 'positive')
        .replaceAll('-', 'negative'),
  ],
];
const PATTERN = new RegExp(FORMS.map(([pattern]) => pattern).join('|'), 'gi');

/** In order. Each text is words with spaces between. */
export function scoreCodes(text: string): Word[] {
  return Array.from(text.matchAll(PATTERN), (match) => {
    const form = FORMS.findIndex((_, i) => match[i + 1]);
    const [, write] = FORMS[form];
    return { text: write(match[form + 1]), start: match.index, end: match.index + match[0].length };
  });
}
