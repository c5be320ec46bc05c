/** The baseline's view of a text: counts of words, of pairs of words and of four-letter pieces. */
import type { Document } from '../../data/document.ts';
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
const CHARACTERS_PER_PAUSE = 200_000;

const NAME = String.raw`\p{Lu}[\p{Ll}\p{M}'’]+(?:-?\p{Lu}[\p{Ll}\p{M}]+)?`;
/**
 * What looks like a name, a date or a record number. It never counts towards `MIN_PATIENTS`: with no
 * patient column one patient's notes pass for many, and a clinician's name is in everyone's.
 */
const IDENTIFIER = new RegExp(
  [
    String.raw`\b(?:Mr|Mrs|Ms|Miss|Mx|Dr|Prof)\.? (?:\p{Lu}[\p{L}'’.-]{0,40} ?){1,3}`,
    String.raw`(?<!\p{L})${NAME}(?:,? (?:\p{Lu}\.? )?${NAME})+`,
    String.raw`(?<![\p{L}\d])\p{L}{0,4}\d(?:[ /-]?\d){4,}\p{L}{0,4}`,
  ].join('|'),
  'gu',
);

/**
 * With `detailed`, pairs catch "no tumour", and pieces (spelt `~#tum`) let rare words,
 * misspellings and codes such as "pT2N0" share what is known of others.
 */
function countTerms(words: readonly string[], detailed: boolean): Map<string, number> {
  const wordCounts = new Map<string, number>();
  for (const word of words) add(wordCounts, word, 1);
  if (!detailed) return wordCounts;
  const counts = new Map(wordCounts);
  for (const [word, count] of wordCounts) {
    for (const piece of piecesOf(word)) add(counts, piece, count);
  }
  for (let i = 1; i < words.length; i++) add(counts, pairAt(words, i), 1);
  return counts;
}

function piecesOf(word: string): string[] {
  const spelt = `#${word}#`;
  const pieces: string[] = [];
  for (let i = 0; i + PIECE <= spelt.length; i++) pieces.push(`~${spelt.slice(i, i + PIECE)}`);
  return pieces;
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
  private readonly detailed: boolean;

  constructor(list: readonly string[]) {
    this.list = list;
    this.ids = new Map(list.map((term, id) => [term, id]));
    this.detailed = list.some((term) => /[~ ]/.test(term));
  }

  has(term: string): boolean {
    return this.ids.has(term);
  }

  /** Each value is 1 + ln(count). */
  row(words: readonly string[]): Row {
    const terms: number[] = [];
    const values: number[] = [];
    countTerms(words, this.detailed).forEach((count, term) => {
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
      alone.set(word, Math.max(valueOf(word), ...piecesOf(word).map(valueOf)));
    }
    const pairs = words.map((_, i) => (i > 0 ? valueOf(pairAt(words, i)) : 0));
    return Float32Array.from(words, (word, i) =>
      Math.max(alone.get(word) ?? 0, pairs[i], pairs[i + 1] ?? 0),
    );
  }

  /** Shares out an amount for each term, by its id, among the words where it occurs. */
  spread(words: readonly string[], amounts: ReadonlyMap<number, number>): Float32Array {
    const counts = countTerms(words, this.detailed);
    const each = (term: string): number => {
      const amount = amounts.get(this.ids.get(term) ?? -1);
      return amount === undefined ? 0 : amount / (counts.get(term) ?? 1);
    };
    const halfPair = (i: number): number =>
      i > 0 && i < words.length ? each(pairAt(words, i)) / 2 : 0;
    return Float32Array.from(words, (word, i) =>
      piecesOf(word).reduce(
        (sum, piece) => sum + each(piece),
        each(word) + halfPair(i) + halfPair(i + 1),
      ),
    );
  }
}

/**
 * The terms that the most patients share, and the `spare` ones among them, which would have been
 * chosen without any one patient.
 */
export async function chooseTerms(
  documents: readonly Document[],
  detailed: boolean,
  pause: Pause,
): Promise<{ terms: Terms; spare: Set<string> }> {
  const seen = new Map<string, { patients: number; latest: number }>();
  await forEachText(byPatient(documents), pause, ({ text, owner }) => {
    for (const term of countTerms(plainWords(text.replace(IDENTIFIER, ' ')), detailed).keys()) {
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
