/** The phrases of a note that could be shortcuts: names, places, and clauses that may be stock text. */
import type { Shortcut } from '../classify/types.ts';

export interface Phrase {
  readonly kind: Shortcut['kind'];
  readonly text: string;
  /** The sentence that it is in. */
  readonly sentence: string;
}

const TITLE = String.raw`(?:Mr|Mrs|Ms|Miss|Mx|Dr|DR|Prof|Sister|Nurse)`;
const CAPITAL = String.raw`\p{Lu}[\p{L}\p{M}'’-]{0,40}`;
const PROPER = String.raw`\p{Lu}(?:['’]\p{Lu})?\p{Ll}[\p{L}\p{M}'’-]{0,40}`;
const SITES =
  'Clinic Hospital Centre Center Infirmary Hospice Ward Unit House Lodge Practice Trust Institute Suite Wing Building Road Street Lane Avenue';
const ANY_CASE_SITES = 'clinic|hospital|centre|center|infirmary|hospice|ward|lodge';
const SITE = [SITES, SITES.toUpperCase()].join(' ').replaceAll(' ', '|');
/** Capitals at the start of a sentence, or words before "clinic", that are no part of a name. */
const COMMON = String.raw`(?:[Tt]he|THE|[Aa]t|AT|[Ii]n|IN|[Tt]o|TO|[Ff]rom|FROM|[Tt]his|[Oo]ur|[Hh]is|[Hh]er|[Aa]nd|[Ff]or|Dear|Seen) `;

const NAMED = new RegExp(
  String.raw`(?<![\p{L}\p{N}])(?!${COMMON})(?:` +
    [
      String.raw`(?<place>(?:St\. )?(?:(?!${COMMON})${CAPITAL} ){1,4}(?:${SITE}|${ANY_CASE_SITES})|\p{Ll}{4,40} (?:${ANY_CASE_SITES})|Ward \d\w{0,3})`,
      String.raw`${TITLE}\.? (?:\p{Lu}\.? ){0,2}${CAPITAL}(?: ${PROPER})?`,
      String.raw`${PROPER}(?: ${PROPER}){1,3}`,
      // A capital says little at the start of a sentence.
      String.raw`(?<=\p{Ll},? )${PROPER}`,
    ].join('|') +
    String.raw`)(?![\p{L}\p{N}])`,
  'gu',
);
const SENTENCE_END = new RegExp(String.raw`(?<!\b(?:${TITLE}|St|\p{Lu}))[.!?]\s+|[\r\n]+`, 'u');
/** Words in a clause that counts as stock text when several patients have it. */
const STOCK = { least: 5, most: 60 };
/** Characters on each side of a phrase that stand for a sentence with no end in sight. */
const CONTEXT = 150;

export function* phrasesIn(note: string): Generator<Phrase> {
  for (const whole of note.split(SENTENCE_END)) {
    const around = (start: number, text: string): string =>
      whole.slice(Math.max(0, start - CONTEXT), start + text.length + CONTEXT);
    for (const { 0: text, index, groups } of whole.matchAll(NAMED)) {
      yield { kind: groups?.place ? 'place' : 'name', text, sentence: around(index, text) };
    }
    // No phrase has a comma, so that a list of them can be given on the command line.
    for (const { 0: clause, index } of whole.matchAll(/[^,]+/g)) {
      const text = clause.trim().replace(/[.!?]$/, '');
      const { length } = text.split(/\s+/);
      if (length < STOCK.least || length > STOCK.most || !/\p{L}/u.test(text)) continue;
      yield { kind: 'boilerplate', text, sentence: around(index, text) };
    }
  }
}
