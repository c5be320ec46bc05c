/** Counts every run of words that could be a phrase, and every match of the lexicon, in some notes. */
import { CodePoints } from '../data/annotations/offsets.ts';
import type { Span } from '../data/annotations/types.ts';
import { tally } from '../group-by.ts';
import { foldPhrase } from '../lexicon/fold.ts';
import { phraseKey, SHORT_KEY } from './bank.ts';
import { definitionsIn, joins, runsOf, wordsOf, type Word } from './words.ts';

/** A mention of a phrase, by the indices of its note and of its first and last word. */
export interface Place {
  readonly note: number;
  readonly first: number;
  readonly last: number;
}

export interface Entry {
  readonly places: Place[];
  /** The lexicon's, if it matches the phrase, with where it does. */
  match?: { readonly label: string; readonly mentions: Mention[] };
  /** As a short form: the key of its long form, for each definition. */
  meanings?: string[];
  /** As a long form: how often it is given an abbreviation. */
  definitions?: number;
}

/** Code points in one of the notes. */
export type Mention = readonly [note: number, start: number, end: number];

export interface Page {
  readonly points: CodePoints;
  readonly words: readonly Word[];
  /** For each word, the index of the match that it is in, or -1. */
  readonly matchOf: Int32Array;
}

export class Census {
  readonly pages: Page[] = [];
  /** By the keys of their words. */
  readonly entries = new Map<string, Entry>();
  private readonly wordKeys = new Map<string, string>();

  /** @param matches In order, and not overlapping. */
  add(text: string, matches: readonly Span[]): void {
    const words = wordsOf(text);
    const matchOf = new Int32Array(words.length).fill(-1);
    const points = new CodePoints(text);
    const note = this.pages.push({ points, words, matchOf }) - 1;
    const keys = words.map(({ text }) => this.keyOf(text));
    const keyOf = (first: number, last: number): string => {
      const key = keys.slice(first, last + 1).join(' ');
      if (key.length > SHORT_KEY) return key;
      return phraseKey(points.slice(words[first].start, words[last].end));
    };
    const entryOf = (first: number, last: number): Entry => {
      const key = keyOf(first, last);
      const entry = this.entries.get(key) ?? { places: [] };
      this.entries.set(key, entry);
      return entry;
    };

    let at = 0;
    for (const [i, { start, end, label }] of matches.entries()) {
      while (at < words.length && words[at].end <= start) at++;
      const first = at;
      for (; at < words.length && words[at].start < end; at++) matchOf[at] = i;
      if (at === first) continue;
      const entry = entryOf(first, at - 1);
      entry.places.push({ note, first, last: at - 1 });
      (entry.match ??= { label, mentions: [] }).mentions.push([note, start, end]);
    }
    const continues = (word: number): boolean =>
      matchOf[word] >= 0 && matchOf[word] === matchOf[word + 1];
    for (const [first, last] of runsOf(words)) {
      const isMatch = matchOf[first] >= 0 && matchOf[first] === matchOf[last];
      const cutsMatch = continues(first - 1) || continues(last);
      if (!isMatch && !cutsMatch) entryOf(first, last).places.push({ note, first, last });
    }
    for (const { first, last, end } of definitionsIn(text, words)) {
      const long = entryOf(first, last);
      long.definitions = (long.definitions ?? 0) + 1;
      if (long.places.length === 0) long.places.push({ note, first, last });
      (entryOf(last + 1, end).meanings ??= []).push(keyOf(first, last));
    }
  }

  mentionsOf({ match, places }: Entry): Mention[] {
    if (match) return match.mentions;
    return places.map(({ note, first, last }) => {
      const { words } = this.pages[note];
      return [note, words[first].start, words[last].end];
    });
  }

  /** Its commonest spelling. */
  textOf(entry: Entry): string {
    const spellings = this.mentionsOf(entry).map(([note, start, end]) =>
      this.pages[note].points.slice(start, end),
    );
    return commonest(spellings).value.replace(/\s+/g, ' ');
  }

  /** The key of the word next to a place, or the mark that comes first. */
  beside({ note, first, last }: Place, side: Side): string {
    const { words } = this.pages[note];
    const later = side === 'before' ? words[first] : words.at(last + 1);
    const gap = later?.gap ?? '\n';
    if (!joins(later)) return gap;
    return gap + this.keyOf(words[side === 'before' ? first - 1 : last + 1].text);
  }

  private keyOf(word: string): string {
    const key = this.wordKeys.get(word) ?? foldPhrase(word);
    this.wordKeys.set(word, key);
    return key;
  }
}

export type Side = 'before' | 'after';

/** The first of equals wins. */
export function commonest(values: Iterable<string>): { value: string; count: number } {
  let best = { value: '', count: 0 };
  for (const [value, count] of tally(values)) if (count > best.count) best = { value, count };
  return best;
}
