/** Finds phrases among words, however they are spaced or hyphenated, and with a letter misread. */
import { wordsOf, type Word } from './words.ts';

/** These may stand inside a phrase, so that "HER-2/neu" is "her2neu" and "score: 6" is "score 6". */
const INSIDE = new Set(['-', '/', '.', ':', '=']);
/** A shorter word is too near to other words for a changed letter to be a slip. */
const SHORTEST_CORRECTED = 8;
const REMEMBERED = 50_000;

export interface Found<Entry> {
  readonly entry: Entry;
  /** The index after its last word. */
  readonly to: number;
}

export class PhraseBook<Entry> {
  private readonly entries = new Map<string, Entry>();
  private readonly beginnings = new Set<string>();
  private readonly known = new Set<string>();
  /** The long words, by each form that lacks one letter. */
  private readonly clipped = new Map<string, string>();
  private readonly corrections = new Map<string, string>();

  /** Of two entries for one phrase, the first stays. */
  add(phrase: string, entry: Entry): void {
    const words = wordsOf(phrase);
    const key = keyOf(words);
    if (key === '' || this.entries.has(key)) return;
    this.entries.set(key, entry);
    for (let end = 1; end < key.length; end++) this.beginnings.add(key.slice(0, end));
    for (const { text } of words) {
      this.known.add(text);
      if (text.length < SHORTEST_CORRECTED || /\d/.test(text)) continue;
      for (const form of clippings(text)) this.clipped.set(form, text);
    }
  }

  /** The word of the book that this one is a letter away from, or else the word itself. */
  corrected(word: Word): Word {
    const { text } = word;
    const { length } = text;
    if (length < SHORTEST_CORRECTED - 1 || length > 30 || this.known.has(text)) return word;
    if (this.corrections.size > REMEMBERED) this.corrections.clear();
    let right = this.corrections.get(text);
    right ??= clippings(text).flatMap((form) => this.clipped.get(form) ?? [])[0] ?? text;
    this.corrections.set(text, right);
    return right === text ? word : { ...word, text: right };
  }

  /**
   * The longest phrase that starts at a word.
   * @param mayWrap Whether an entry may have a full stop inside it, as a line break leaves.
   */
  at(
    words: readonly Word[],
    from: number,
    mayWrap: (entry: Entry) => boolean,
  ): Found<Entry> | undefined {
    if (INSIDE.has(words[from].text)) return undefined;
    let found: Found<Entry> | undefined;
    let wraps = false;
    for (let at = from, key = ''; at < words.length; at++) {
      wraps ||= words[at].text === '.';
      if (INSIDE.has(words[at].text)) continue;
      key = extended(key, words, at);
      const entry = this.entries.get(key);
      if (entry !== undefined && (!wraps || mayWrap(entry))) found = { entry, to: at + 1 };
      if (!this.beginnings.has(key)) break;
    }
    return found;
  }
}

/** Equal for two ways to write one phrase. */
export function phraseKey(phrase: string): string {
  return keyOf(wordsOf(phrase));
}

function keyOf(words: readonly Word[]): string {
  return words.reduce(
    (key, { text }, at) => (INSIDE.has(text) ? key : extended(key, words, at)),
    '',
  );
}

/** Two numbers keep apart: 3/9 is not 39. */
function extended(key: string, words: readonly Word[], at: number): string {
  const { text } = words[at];
  if (!/\d$/.test(key) || !/^\d/.test(text)) return key + text;
  return `${key}${words[at - 1].text === '/' ? '/' : ' '}${text}`;
}

/** The word, and each form of it that lacks a letter. */
function clippings(word: string): string[] {
  return [word, ...Array.from(word, (_, at) => word.slice(0, at) + word.slice(at + 1))];
}
