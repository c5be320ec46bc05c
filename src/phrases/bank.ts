/** The user's decisions on phrases, and what they change in any note. */
import { CodePoints } from '../data/annotations/offsets.ts';
import type { Range } from '../data/annotations/types.ts';
import { foldPhrase, foldWord } from '../lexicon/fold.ts';
import { offsetsOf } from '../text/code-points.ts';
import { rememberWords } from '../text/remember.ts';
import { ROOT, Trie } from '../text/trie.ts';
import { scanWords, splitsWord } from '../text/words.ts';
import { wordsOf } from './words.ts';

export interface PhraseDecision {
  readonly text: string;
  /** Null for a phrase that is not a concept. */
  readonly label: string | null;
  readonly code?: string;
}

export interface Marked extends Range {
  label: string;
  score: number;
  code?: string;
}

/** Up to this many characters of a folded phrase, its capitals can change what it means. */
export const SHORT_KEY = 3;
const UNKNOWN = -1;

/** Equal for the spellings that one decision covers. "ALL" is not "all", nor "Mg" "mg". */
export function phraseKey(text: string): string {
  const key = foldPhrase(text);
  if (key.length > SHORT_KEY) return key;
  const written = text.trim().replace(/(?<=\p{Lu}{2})['’]?s$/u, '');
  return /.\p{Lu}|^\p{Lu}.?$/u.test(written) ? written : key;
}

/** It does not match by a `Lexicon`, which passes over everyday words that a user may well confirm. */
export class PhraseBank {
  private readonly decisions = new Map<string, PhraseDecision>();
  /** Of the confirmed phrases' words, with the nodes at which one ends. */
  private readonly trie = new Trie();
  private readonly ends = new Set<number>();
  private readonly symbols = new Map<string, number>();
  private readonly symbolOf = rememberWords((word) => this.symbols.get(foldWord(word)) ?? UNKNOWN);

  /** Of two decisions on one phrase, the later stands. */
  constructor(decisions: Iterable<PhraseDecision>) {
    for (const decision of decisions) this.decisions.set(phraseKey(decision.text), decision);
    const { symbols } = this;
    for (const { text, label } of this.decisions.values()) {
      if (label === null) continue;
      const words = foldPhrase(text).split(' ');
      for (const word of words) symbols.set(word, symbols.get(word) ?? symbols.size);
      this.ends.add(this.trie.insert(words.map((word) => symbols.get(word) as number)));
    }
  }

  /**
   * The lexicon's matches, less the rejected and with the confirmed, in order. Of two that overlap,
   * the longer stays.
   */
  mark<S extends Marked>(text: string, find: (text: string) => readonly S[]): (S | Marked)[] {
    if (this.decisions.size === 0) return [...find(text)];
    const points = new CodePoints(text);
    const judged = (within: Range): S[] =>
      find(points.slice(within.start, within.end)).flatMap((found) => {
        const [start, end] = [found.start + within.start, found.end + within.start];
        const phrase = points.slice(start, end);
        const { label = found.label, code = found.code } =
          this.decisions.get(phraseKey(phrase)) ?? {};
        if (label !== null) return { ...found, start, end, label, ...(code && { code }) };
        // Rejecting "severe pain" leaves "pain".
        const words = wordsOf(phrase);
        if (words.length < 2) return [];
        const shorter = [
          { start: start + words[1].start, end },
          { start, end: start + words[words.length - 2].end },
        ];
        return shorter.flatMap(judged);
      });
    const matches = judged({ start: 0, end: points.length });
    return longestOf([...matches, ...this.confirmedIn(text)], points.length);
  }

  private *confirmedIn(text: string): Generator<Marked> {
    const words = scanWords(text);
    const { toPoint } = offsetsOf(text);
    const symbols = words.written.map(this.symbolOf);
    for (let first = 0; first < symbols.length; first++) {
      for (let last = first, node = ROOT; last < symbols.length; last++) {
        if (symbols[last] === UNKNOWN || (node = this.trie.child(node, symbols[last])) === ROOT)
          break;
        if (!this.ends.has(node) || splitsWord(words, first) || splitsWord(words, last + 1))
          continue;
        const [start, end] = [words.starts[first], words.ends[last]];
        const { label = null, code } = this.decisions.get(phraseKey(text.slice(start, end))) ?? {};
        if (label === null) continue;
        yield { start: toPoint(start), end: toPoint(end), label, score: 1, ...(code && { code }) };
      }
    }
  }
}

/** The first of equals wins. */
function longestOf<S extends Range>(spans: S[], length: number): S[] {
  const taken = new Uint8Array(length);
  return spans
    .sort((a, b) => b.end - b.start - (a.end - a.start))
    .filter(
      ({ start, end }) => !taken.subarray(start, end).includes(1) && taken.fill(1, start, end),
    )
    .sort((a, b) => a.start - b.start);
}
