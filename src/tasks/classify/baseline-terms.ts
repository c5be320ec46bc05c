/** The baseline's view of a text: counts of words, of pairs of words and of parts of words. */
import type { Document } from '../../data/document.ts';
import { sum } from '../../numbers.ts';
import { plainWords } from './words.ts';

/** Awaited between pieces of work, so that the caller can report progress or throw to stop. */
export type Pause = () => Promise<void>;

/** A sparse vector over the vocabulary. */
export interface Row {
  readonly terms: Uint16Array;
  readonly values: Float32Array;
}

/** A rarer term could identify someone, and a saved model must not. */
export const MIN_PATIENTS = 3;
const MAX_TERMS = 2 ** 16;
const MAX_CANDIDATES = 1_000_000;
const PIECE = 4;
const JOINT = /(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu;
const CHARACTERS_PER_PAUSE = 200_000;

const NAME = String.raw`\p{Lu}[\p{Ll}\p{M}'’]+(?:-?\p{Lu}[\p{Ll}\p{M}]+)?`;
/**
 * What looks like a name, a date or a record number. It never counts towards `MIN_PATIENTS`: with no
 * patient column one patient's notes pass for many, and a clinician's name is in everyone's.
 */
export const IDENTIFIER = new RegExp(
  [
    String.raw`\b(?:Mr|Mrs|Ms|Miss|Mx|Dr|Prof)\.? (?:\p{Lu}[\p{L}'’.-]{0,40} ?){1,3}`,
    String.raw`(?<!\p{L})${NAME}(?:,? (?:\p{Lu}\.? )?${NAME})+`,
    String.raw`(?<![\p{L}\d])\p{L}{0,4}\d(?:[ /-]?\d){4,}\p{L}{0,4}`,
  ].join('|'),
  'gu',
);

/** What is counted besides words. */
export interface Detail {
  /**
   * Pairs catch "no tumour", and pieces (spelt `~#tum`) let rare words and misspellings share what
   * is known of others.
   */
  readonly pieces: boolean;
  /** Where a letter meets a digit (spelt `^l4`), so that "L4", "L4L5" and "rtL4" share a term. */
  readonly codes: boolean;
}

function countTerms(words: readonly string[], detail: Detail): Map<string, number> {
  const wordCounts = new Map<string, number>();
  for (const word of words) add(wordCounts, word, 1);
  const counts = new Map(wordCounts);
  for (const [word, count] of wordCounts) {
    for (const part of partsOf(word, detail)) add(counts, part, count);
  }
  if (detail.pieces) for (let i = 1; i < words.length; i++) add(counts, pairAt(words, i), 1);
  return counts;
}

function partsOf(word: string, { pieces, codes }: Detail): string[] {
  const spelt = `#${word}#`;
  const parts: string[] = [];
  for (let i = 0; pieces && i + PIECE <= spelt.length; i++) {
    parts.push(`~${spelt.slice(i, i + PIECE)}`);
  }
  if (!codes || !/\d/.test(word)) return parts;
  for (const { index: at } of spelt.matchAll(JOINT)) {
    const around = (before: number, after: number): string =>
      `^${spelt.slice(at - before, at + after)}`;
    parts.push(around(1, 1), around(2, 1), around(1, 2));
  }
  return parts;
}

/** The pair that ends with word `i`. */
function pairAt(words: readonly string[], i: number): string {
  return `${words[i - 1]} ${words[i]}`;
}

function add(counts: Map<string, number>, term: string, count: number): void {
  counts.set(term, (counts.get(term) ?? 0) + count);
}

export class Terms {
  readonly list: readonly string[];
  private readonly ids: Map<string, number>;
  private readonly detail: Detail;

  constructor(list: readonly string[]) {
    this.list = list;
    this.ids = new Map(list.map((term, id) => [term, id]));
    this.detail = {
      pieces: list.some((term) => /[~ ]/.test(term)),
      codes: list.some((term) => term.startsWith('^')),
    };
  }

  has(term: string): boolean {
    return this.ids.has(term);
  }

  /** Each value is 1 + ln(count). */
  row(words: readonly string[]): Row {
    const terms: number[] = [];
    const values: number[] = [];
    countTerms(words, this.detail).forEach((count, term) => {
      const id = this.ids.get(term);
      if (id === undefined) return;
      terms.push(id);
      values.push(1 + Math.log(count));
    });
    return { terms: new Uint16Array(terms), values: new Float32Array(values) };
  }

  /** For each word, the highest of `values` among the terms that it is in, or 0. */
  strongest(words: readonly string[], values: Float32Array): Float32Array {
    const valueOf = (term: string): number => values[this.ids.get(term) ?? -1] ?? 0;
    const alone = new Map<string, number>();
    for (const word of new Set(words)) {
      alone.set(word, Math.max(valueOf(word), ...partsOf(word, this.detail).map(valueOf)));
    }
    const pairs = words.map((_, i) => (i > 0 ? valueOf(pairAt(words, i)) : 0));
    return Float32Array.from(words, (word, i) =>
      Math.max(alone.get(word) ?? 0, pairs[i], pairs[i + 1] ?? 0),
    );
  }

  /** Shares out each set of amounts, which are by term id, among the words where a term occurs. */
  spread(words: readonly string[], sets: readonly ReadonlyMap<number, number>[]): Float32Array[] {
    const counts = countTerms(words, this.detail);
    const find = (term: string): Found => ({
      id: this.ids.get(term) ?? -1,
      count: counts.get(term) ?? 1,
    });
    const places = new Map([...new Set(words)].map((word, i) => [word, i]));
    const placeOf = words.map((word) => places.get(word) ?? 0);
    const own = [...places.keys()].map((word) => [word, ...partsOf(word, this.detail)].map(find));
    const pairs = words.slice(1).map((_, i) => find(pairAt(words, i + 1)));
    return sets.map((amounts) => {
      const each = ({ id, count }: Found): number => (amounts.get(id) ?? 0) / count;
      const alone = own.map((terms) => sum(terms, each));
      const paired = [0, ...pairs.map(each), 0];
      return Float32Array.from(
        placeOf,
        (place, i) => alone[place] + (paired[i] + paired[i + 1]) / 2,
      );
    });
  }
}

/** A term of a text. Its id is -1 if it is not in the vocabulary. */
interface Found {
  readonly id: number;
  readonly count: number;
}

/**
 * The terms that the most patients share, and the `spare` ones among them, which would have been
 * chosen without any one patient.
 */
export async function chooseTerms(
  documents: readonly Document[],
  detail: Detail,
  pause: Pause,
): Promise<{ terms: Terms; spare: Set<string> }> {
  const seen = new Map<string, { patients: number; latest: number }>();
  await forEachText(byPatient(documents), pause, ({ text, owner }) => {
    for (const term of countTerms(plainWords(text.replace(IDENTIFIER, ' ')), detail).keys()) {
      const entry = seen.get(term);
      if (!entry) seen.set(term, { patients: 1, latest: owner });
      else if (entry.latest !== owner) {
        entry.patients++;
        entry.latest = owner;
      }
    }
    if (seen.size <= MAX_CANDIDATES) return;
    // Forgetting can only undercount, so it never lets a rare term through.
    for (let floor = 1; seen.size > MAX_CANDIDATES / 2; floor++) {
      for (const [term, { patients }] of seen) if (patients <= floor) seen.delete(term);
    }
  });
  const shared = [...seen].filter(([, { patients }]) => patients >= MIN_PATIENTS);
  const commonest = shared.sort((a, b) => b[1].patients - a[1].patients).slice(0, MAX_TERMS);
  const spare = commonest.filter(([, { patients }]) => patients > MIN_PATIENTS);
  return {
    // In the order of first sight, the terms would spell out the first note.
    terms: new Terms(commonest.map(([term]) => term).sort()),
    spare: new Set(spare.map(([term]) => term)),
  };
}

/** Without a patient, each distinct text counts as one. */
export function ownerOf({ patient, text }: Document): string {
  return patient ?? text;
}

/** Brings each patient's texts together, under a number for the patient. */
function byPatient(documents: readonly Document[]): { text: string; owner: number }[] {
  const firsts = new Map<string, number>();
  const owned = documents.map((document, i) => {
    const key = ownerOf(document);
    const owner = firsts.get(key) ?? i;
    firsts.set(key, owner);
    return { text: document.text, owner };
  });
  return owned.sort((a, b) => a.owner - b.owner);
}

export async function forEachText<T extends { text: string }>(
  items: readonly T[],
  pause: Pause,
  visit: (item: T) => void,
): Promise<void> {
  let characters = 0;
  for (const item of items) {
    visit(item);
    characters += item.text.length;
    if (characters < CHARACTERS_PER_PAUSE) continue;
    characters = 0;
    await pause();
  }
}
