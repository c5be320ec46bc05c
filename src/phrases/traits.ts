/** What the notes alone say of whether a run of words is a whole concept. */
import { tally } from '../group-by.ts';
import { foldPhrase } from '../lexicon/fold.ts';
import { isEveryday, isGrammar } from '../lexicon/ordinary.ts';
import { commonest, type Census, type Entry, type Place, type Side } from './census.ts';
import { joins } from './words.ts';

/**
 * Each trait's weight in the log odds, before any decision. They are a logistic regression's,
 * rounded: docs/phrases.md says on what.
 */
export const TRAITS = {
  constant: -2.4,
  /** The lexicon matches it. */
  matched: 1.2,
  /** The log odds that its embedding is that of a match. The ranker fills this in. */
  likeness: 0.3,
  extraWords: 0.1,
  logMentions: 0.2,
  /** Mentions to a note: a note's subject comes up again and again. */
  logRepeats: 0,
  /** It is one everyday word; and the log of its last word's length. */
  everyday: -1.2,
  logLetters: 0.7,
  /** The shares of its mentions that come after, and before, a function word or a mark. */
  opens: 0.6,
  closes: 0.9,
  /** The shares that have the same other word before, and after: it is then part of something. */
  tiedBefore: -1.8,
  tiedAfter: -2,
  /** How much more its neighbours go with the lexicon's matches than with other phrases. */
  companyBefore: 1,
  companyAfter: 1.3,
  /** It is longer than a match that it ends with, and than one that it holds elsewhere. */
  extendsMatch: -0.8,
  passesMatch: -0.4,
  /** By the ending of its last word. */
  modifier: -1,
  /** It has a participle inside, as "drug-induced rash" has. */
  clause: -1.1,
  capitals: 1,
  short: -0.3,
  /** The notes define it as an abbreviation, of a match, or give it one. */
  abbreviation: 0.5,
  abbreviatesMatch: 0.7,
  abbreviated: 0.7,
};

export type Traits = Record<keyof typeof TRAITS, number>;

const MODIFIER = /\p{L}{3}(?:ed|ly|al|ic|ous|ive|ary|ar|ent|ant|ble)$/iu;
const PARTICIPLE = /\p{L}{3}ed$/iu;
/** Mentions' worth of doubt in a share, and in a neighbour's record. */
const DOUBT = { share: 1, company: 20 };
const USUAL_LETTERS = 7;
/** Mentions that stand for all. */
const MOST_PLACES = 200;

export class TraitReader {
  private readonly company: Record<Side, (place: Place) => number>;

  /** @param entries Those that the traits will be read of. */
  constructor(
    private readonly census: Census,
    entries: readonly Entry[],
  ) {
    this.company = {
      before: this.companyOn('before', entries),
      after: this.companyOn('after', entries),
    };
  }

  /** @param meaning The entry of its long form. */
  read(entry: Entry, text: string, meaning: Entry | undefined): Traits {
    const { pages } = this.census;
    const places = spread(entry.places, MOST_PLACES);
    const mean = (of: (place: Place) => number, usual: number): number =>
      places.reduce((sum, place) => sum + of(place), usual * DOUBT.share) /
      (places.length + DOUBT.share);
    const isEdge = ({ note, first, last }: Place, side: Side): boolean => {
      const { words } = pages[note];
      if (side === 'before') return !joins(words[first]) || words[first - 1].isFunction;
      return !joins(words[last + 1]) || words[last + 1].isFunction;
    };
    const tied = (side: Side): number => {
      const inside = places.filter((place) => !isEdge(place, side));
      const { count } = commonest(inside.map((place) => this.census.beside(place, side)));
      return Math.max(0, count - 1) / places.length;
    };
    const [{ note, first, last }] = places;
    const words = pages[note].words.slice(first, last + 1);
    const matches = entry.match ? [] : [...pages[note].matchOf.subarray(first, last + 1)];
    const folded = foldPhrase(text);
    const lastMatch = matches.at(-1) ?? -1;
    const notes = new Set(entry.places.map((place) => place.note)).size;
    return {
      constant: 1,
      matched: Number(entry.match !== undefined),
      likeness: 0,
      extraWords: Math.min(words.length - 1, 3),
      logMentions: Math.log(entry.places.length),
      logRepeats: Math.min(Math.log(entry.places.length / notes), 2),
      everyday: Number(isEveryday(folded) || isGrammar(folded)),
      logLetters: Math.log(words[words.length - 1].text.length / USUAL_LETTERS),
      opens: mean((place) => Number(isEdge(place, 'before')), 0.5),
      closes: mean((place) => Number(isEdge(place, 'after')), 0.5),
      tiedBefore: tied('before'),
      tiedAfter: tied('after'),
      companyBefore: mean(this.company.before, 0),
      companyAfter: mean(this.company.after, 0),
      extendsMatch: Number(lastMatch >= 0),
      passesMatch: Number(matches.some((match) => match >= 0 && match !== lastMatch)),
      modifier: Number(!entry.match && MODIFIER.test(text)),
      clause: Number(words.slice(0, -1).some((word) => PARTICIPLE.test(word.text))),
      capitals: Number(/\p{Lu}/u.test(text) && text === text.toUpperCase()),
      short: Number(text.length <= 2),
      abbreviation: Number(meaning !== undefined),
      abbreviatesMatch: Number(meaning?.match !== undefined),
      abbreviated: Number(entry.definitions !== undefined),
    };
  }

  /** The log of how many times likelier than usual a phrase with this neighbour is to be a match. */
  private companyOn(side: Side, entries: readonly Entry[]): (place: Place) => number {
    const placesOf = (some: readonly Entry[]): Place[] => some.flatMap(({ places }) => places);
    const [all, matched] = [placesOf(entries), placesOf(entries.filter(({ match }) => match))];
    if (matched.length === 0) return () => 0;
    const usual = matched.length / all.length;
    const [seen, hits] = [all, matched].map((places) =>
      tally(places.map((place) => this.census.beside(place, side))),
    );
    return (place) => {
      const neighbour = this.census.beside(place, side);
      const share =
        ((hits.get(neighbour) ?? 0) + usual * DOUBT.company) /
        ((seen.get(neighbour) ?? 0) + DOUBT.company);
      return Math.log(share / usual);
    };
  }
}

/** At most so many of the items, evenly spaced. */
export function spread<T>(items: readonly T[], most: number): readonly T[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => items[Math.floor((i * items.length) / most)]);
}

export const TRAIT_NAMES = Object.keys(TRAITS) as (keyof Traits)[];

export function priorOdds(traits: Traits): number {
  return TRAIT_NAMES.reduce((sum, name) => sum + TRAITS[name] * traits[name], 0);
}
