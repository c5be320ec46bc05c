/** A report as one feature sees it: names, results, and the words that tie them together. */
import type { Feature, Pack } from '../pack.ts';
import { PhraseBook, phraseKey } from './phrase-book.ts';
import wording from './wording.json';
import { numeral, type Word } from './words.ts';

/** The lists of `wording.json`, spelt out so that the library's declarations need no JSON. */
type Listed =
  | 'negation'
  | 'not'
  | 'link'
  | 'joiner'
  | 'turn'
  | 'verb'
  | 'filler'
  | 'unit'
  | 'pending'
  | 'aside'
  | 'subject'
  | 'disease'
  | 'test';

export type Kind =
  Listed | 'name' | 'term' | 'result' | 'unless' | 'despite' | 'stop' | 'open' | 'close' | 'word';

/** A result in words that the pack knows, or in figures. */
export type Stated =
  | { readonly phrase: string; readonly denied: boolean }
  | { readonly number: number; readonly isLess: boolean };

interface Entry {
  readonly kind: Kind;
  readonly stated?: Stated;
  /** It has a class's own name in it, or is a number. "Seen" and "weak" give way to such a result. */
  readonly isVerdict?: boolean;
  /** Like a bare figure, it is a result only straight after the name. */
  readonly isBare?: boolean;
  /** A name that the feature's `despite` lists, so that nothing in its `unless` counts against it. */
  readonly isSpecific?: boolean;
}

export interface Piece extends Word, Entry {}

const MARKS: Partial<Record<Kind, string[]>> = { open: ['(', '['], close: [')', ']'] };
/** How many pieces a denial reaches over: "no distinct nuclear staining is seen". */
const DENIAL_REACH = 6;
const DENIABLE = new Set<Kind>(['word', 'filler', 'verb', 'link', 'disease']);

export class Tagger {
  private readonly book = new PhraseBook<Entry>();
  /** What a bare "no" means, if anything. */
  readonly absence: Stated | undefined;
  /** And a minus sign. */
  readonly minus: Stated | undefined;

  constructor(
    pack: Pack,
    readonly feature: Feature,
  ) {
    const add = (kind: Kind, phrases: readonly string[]): void => {
      for (const phrase of phrases) this.book.add(phrase, { kind });
    };
    const names = feature.classes.map(({ name }) => phraseKey(name));
    const results = feature.classes.flatMap(({ name, phrases }) => [name, ...phrases]);
    const stated = (phrase: string): Stated => ({ phrase, denied: false });
    const known = (key: string): Stated | undefined =>
      results.filter((phrase) => phraseKey(phrase) === key).map(stated)[0];
    this.absence = known('no');
    this.minus = known('negative');

    for (const name of withPlurals(feature.synonyms)) {
      this.book.add(name, { kind: 'name', isSpecific: feature.despite.includes(name) });
    }
    add('negation', wording.negation);
    for (const term of feature.classes.flatMap(({ terms }) => terms)) {
      this.book.add(term, { kind: 'term', stated: stated(term) });
    }
    for (const phrase of results) {
      const isVerdict = names.some((name) => name.length > 4 && phraseKey(phrase).includes(name));
      const isWord = feature.adjacent && /^[\p{L}\d]+$/u.test(phrase);
      const isBare = isWord || numeral(phrase.toLowerCase()) !== undefined;
      this.book.add(phrase, { kind: 'result', stated: stated(phrase), isVerdict, isBare });
    }
    add('unless', feature.unless);
    add('despite', feature.despite);
    for (const { synonyms, classes } of pack.features) {
      add('test', [...withPlurals(synonyms), ...classes.flatMap(({ terms }) => terms)]);
    }
    add('subject', pack.others);
    for (const [kind, phrases] of Object.entries({ ...wording, ...MARKS })) {
      if (kind !== 'nothing') add(kind as Kind, phrases);
    }
  }

  tag(uncorrected: readonly Word[]): Piece[] {
    const words = uncorrected.map((word) => this.book.corrected(word));
    const pieces: Piece[] = [];
    for (let at = 0; at < words.length;) {
      const { entry, to } =
        this.numberAt(words, at) ??
        this.book.at(words, at, ({ kind }) => ['name', 'test', 'subject'].includes(kind)) ??
        loneMark(words, at);
      const text = words.slice(at, to).map((word) => word.text);
      pieces.push({
        ...entry,
        text: text.join(' '),
        start: words[at].start,
        end: words[to - 1].end,
      });
      deny(pieces);
      at = to;
    }
    return pieces;
  }

  private numberAt(words: readonly Word[], from: number): { entry: Entry; to: number } | undefined {
    const scale = this.feature.number;
    const at = /^[<>]=?$/.test(words[from].text) ? from + 1 : from;
    const number = scale && /^\d/.test(words.at(at)?.text ?? '') && numeral(words[at].text);
    if (typeof number !== 'number' || !scale) return undefined;
    const unit = words.at(at + 1)?.text.replace(/^percent$/, '%');
    if (unit !== scale.unit.toLowerCase() || number < scale.min || number > scale.max) {
      return undefined;
    }
    const stated = { number, isLess: words[from].text === '<' };
    return { entry: { kind: 'result', stated, isVerdict: true }, to: at + 2 };
  }
}

export function taggersOf(pack: Pack): Tagger[] {
  return pack.features.map((feature) => new Tagger(pack, feature));
}

function withPlurals(names: readonly string[]): string[] {
  return names.flatMap((name) => (/\p{Ll}{4}$/u.test(name) ? [name, `${name}s`] : name));
}

/** The book has no entry for a mark that may stand inside a phrase. */
function loneMark(words: readonly Word[], at: number): { entry: Entry; to: number } {
  const { text } = words[at];
  const listed = (['joiner', 'filler'] as const).find((kind) => wording[kind].includes(text));
  return { entry: { kind: text === '.' ? 'stop' : (listed ?? 'word') }, to: at + 1 };
}

/** Makes one piece of the last, if it is a result in words, and a denial that reaches it. */
function deny(pieces: Piece[]): void {
  const last = pieces[pieces.length - 1];
  if (!last.stated || !('phrase' in last.stated)) return;
  for (let back = 2; back <= Math.min(pieces.length, DENIAL_REACH + 1); back++) {
    const { kind, start, text: between } = pieces[pieces.length - back];
    if (kind === 'negation' || kind === 'not') {
      const text = pieces.splice(-back).map((piece) => piece.text);
      pieces.push({
        ...last,
        text: text.join(' '),
        start,
        stated: { ...last.stated, denied: true },
      });
      return;
    }
    if (!DENIABLE.has(kind) || between === ':') return;
  }
}
