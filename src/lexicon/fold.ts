/** Gives the forms of a word one key, across case, accents, inflection and British spelling. */
import { scanWords } from '../text/words.ts';

const GREEK = 'αalpha βbeta γgamma δdelta εepsilon κkappa λlambda ωomega'.split(' ');
const WHOLE = new Map<string, string>([
  ...GREEK.map((pair): [string, string] => [pair[0], pair.slice(1)]),
  ...Object.entries({
    i: '1',
    ii: '2',
    iii: '3',
    '&': 'and',
    feet: 'foot',
    teeth: 'tooth',
    nevi: 'nevus',
    naevi: 'nevus',
    foci: 'focus',
    varices: 'varix',
    appendices: 'appendix',
    diverticula: 'diverticulum',
    bacteria: 'bacterium',
    grey: 'gray',
    odour: 'odor',
    bled: 'bleed',
  }),
]);

/** Only these lose -ing and -ed: "hearing", "leading" and "fitted" are not what their stems are. */
const VERB =
  /^(cough|vomit|wheez|itch|faint|bruis|sneez|cramp|ach|bleed|fractur|sprain|sweat|snor|twitch|blister|shiver|retch|belch|bloat|chok|limp|collaps|ruptur|ha?emorrhag|sutur|transfus)(?:e|es|s|ed|ing)?$/;

/** A key is not always a word: "metastasis" and "metastases" share "metastas". */
export function foldWord(written: string): string {
  // "UTIs" and "Crohn's".
  let word = written.replace(/(?<=\p{Lu}{2})s$|['’‘`´ʼ][sS]$/u, '').toLowerCase();
  if (/[^a-z0-9]/.test(word)) {
    word = word.normalize('NFKD').replace(/[\u0300-\u036f\u00ad'’‘`ʼ]/g, '');
    word = word.toLowerCase().replaceAll('æ', 'ae').replaceAll('œ', 'oe');
  }
  word = WHOLE.get(word) ?? word;
  return word.length < 4 ? word : american(VERB.exec(word)?.[1] ?? singular(word));
}

function singular(word: string): string {
  const one = word.replace(/(?<=..)ies$/, 'y').replace(/(?<![siu])s$/, '');
  if (one.length < 5) return one;
  return one
    .replace(/(?<=ch|sh|x|s)e$|(?<=s)is$|(?<=a)e$|(?<=oma)ta$/, '')
    .replace(/(?<=...[bhlc])i$/, 'us');
}

function american(word: string): string {
  if (word.length < 5) return word;
  return word
    .replace(/[ao]e(?=.)/g, 'e')
    .replace(/(?<=..)our(?=$|al$|ed$|ation$)/, 'or')
    .replace(/(?<=[tb])re$/, 'er')
    .replace(/(?<=..[iy])z(?:e$|(?=ation|ed$|er$|ing$))/, 's')
    .replace('sulph', 'sulf')
    .replace('leuco', 'leuko');
}

/** Equal for phrases that a lexicon would take for the same term. */
export function foldPhrase(phrase: string): string {
  return scanWords(phrase.replace(/\s+/g, ' ').trim()).written.map(foldWord).join(' ');
}
