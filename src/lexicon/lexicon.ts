/** Finds a lexicon's terms in text: whole words, longest first. */
import { addContext } from '../context/context.ts';
import type { Cues } from '../context/cues.ts';
import { offsetsOf } from '../text/code-points.ts';
import { detach, rememberWords, wordCoder, type WordCoder } from '../text/remember.ts';
import { ROOT, Trie } from '../text/trie.ts';
import { scanWords, splitsWord, type Words } from '../text/words.ts';
import { guardFor, type Guard } from './care.ts';
import { foldWord } from './fold.ts';
import { correct } from './spelling.ts';
import type { Concept, ConceptSpan, Match } from './types.ts';

export interface MatchOptions {
  /** Also match long words that are misspelt by one letter. */
  approximate?: boolean;
}

/** One meaning of a sequence of words. */
interface Sense {
  readonly concept: Concept;
  readonly isName: boolean;
  readonly guard?: Guard;
  /** Equal for senses whose guards are alike. */
  readonly guardKey?: string;
  next?: Sense;
}

interface Candidate {
  /** Indices of words, the end exclusive. */
  readonly start: number;
  readonly end: number;
  readonly concept: Concept;
  readonly slips: number;
}

/** In words and marks. It keeps matching linear, and only chemical formulae are longer. */
const LONGEST_TERM = 32;
const UNKNOWN = -1;
/** Symbols from here up stand for a corrected word. */
const CORRECTED = 1 << 29;
/** Marks that a note may leave out of a term, as in "diabetes mellitus, type 2". */
const OPTIONAL = new Set([',', '.', '(', ')', '-', ':']);

export class Lexicon {
  readonly size = { concepts: 0, terms: 0 };
  readonly #concepts: Concept[] = [];
  readonly #trie = new Trie();
  readonly #symbols = new Map<string, number>();
  /** By node. */
  readonly #senses: (Sense | undefined)[] = [];
  readonly #intern = rememberWords((word) => {
    const key = foldWord(word);
    if (!this.#symbols.has(key)) this.#symbols.set(detach(key), this.#symbols.size);
    return this.#symbols.get(key) as number;
  });
  /** They remember unknown words too, so a new term makes them stale. */
  #readers?: Record<'exact' | 'approximate', WordCoder>;

  /** @param literal Every term matches wherever its words do, even "no" or a number. */
  constructor(
    concepts: Iterable<Concept> = [],
    private readonly literal = false,
  ) {
    for (const concept of concepts) this.add(concept);
  }

  /** A term goes to the first concept that has it, or to a later one of that source that it names. */
  add(concept: Concept): void {
    this.#readers = undefined;
    this.size.concepts = this.#concepts.push(concept);
    const shouted = concept.terms.every((term) => !/\p{Ll}/u.test(term));
    for (const term of concept.terms) {
      const guard = this.literal || guardFor(term, shouted);
      const words = wordsOfTerm(term);
      if (guard === false || words.length > LONGEST_TERM) continue;
      this.size.terms++;
      const bare = words.filter((word) => !OPTIONAL.has(word));
      for (const form of bare.length < words.length ? [words, bare] : [words]) {
        this.#attach(this.#trie.insert(form.map(this.#intern)), {
          concept,
          isName: term === concept.name,
          guard: guard === true ? undefined : guard,
          guardKey: guard === true ? undefined : `${shouted} ${term}`,
          next: undefined,
        });
      }
    }
  }

  concepts(): Iterable<Concept> {
    return this.#concepts;
  }

  /** The concept that a whole phrase is a term of. */
  lookup(phrase: string): Omit<Concept, 'terms'> | undefined {
    const text = phrase.replace(/\s+/g, ' ').trim();
    const words = scanWords(text);
    const whole = this.#candidates(text, words, false).find(
      ({ start, end }) => start === 0 && end === words.written.length,
    );
    if (!whole) return undefined;
    const { code, name, label } = whole.concept;
    return { code, name, label };
  }

  /** In order, with no overlaps. */
  match(
    text: string,
    { approximate = false }: MatchOptions = {},
    words = scanWords(text),
  ): Match[] {
    const { toPoint } = offsetsOf(text);
    const candidates = this.#candidates(text, words, approximate);
    return longestFirst(candidates).map(({ start, end, concept, slips }) => {
      const [from, to] = [words.starts[start], words.ends[end - 1]];
      return {
        start: toPoint(from),
        end: toPoint(to),
        text: text.slice(from, to),
        label: concept.label,
        score: slips === 0 ? 1 : Math.round(100 * (1 - slips / (to - from))) / 100,
        code: concept.code,
        name: concept.name,
      };
    });
  }

  #attach(node: number, sense: Sense): void {
    while (this.#senses.length <= node) this.#senses.push(undefined);
    const yields = (other: Sense): boolean =>
      sense.isName && !other.isName && sourceOf(sense.concept) === sourceOf(other.concept);
    let last: Sense | undefined;
    for (
      sense.next = this.#senses[node];
      sense.next && !yields(sense.next);
      sense.next = last.next
    ) {
      last = sense.next;
      // It would never be reached after a sense that applies always, or just when it does.
      if (!last.guard || last.guardKey === sense.guardKey) return;
    }
    if (last) last.next = sense;
    else this.#senses[node] = sense;
  }

  #reader(approximate: boolean): WordCoder {
    const symbols = this.#symbols;
    this.#readers ??= {
      exact: wordCoder((word) => symbols.get(foldWord(word)) ?? UNKNOWN),
      approximate: wordCoder((word) => {
        const key = foldWord(word);
        if (symbols.has(key)) return symbols.get(key) as number;
        const meant = correct(key, (each) => symbols.has(each));
        return meant === undefined ? UNKNOWN : CORRECTED + (symbols.get(meant) as number);
      }),
    };
    return this.#readers[approximate ? 'approximate' : 'exact'];
  }

  #candidates(text: string, words: Words, approximate: boolean): Candidate[] {
    const { written, starts, ends } = words;
    const symbols = this.#reader(approximate)(words);
    const candidates: Candidate[] = [];
    for (let start = 0; start < symbols.length; start++) {
      for (let end = start, node = ROOT, slips = 0; end < symbols.length;) {
        if (node !== ROOT && isSoftBreak(written, end)) end++;
        const symbol = symbols[end++];
        if (symbol === UNKNOWN) break;
        if (symbol >= CORRECTED) slips++;
        if ((node = this.#trie.child(node, symbol % CORRECTED)) === ROOT) break;
        let sense = this.#senses[node];
        if (!sense || splitsWord(words, start) || splitsWord(words, end)) continue;
        while (sense?.guard && !sense.guard(text, starts[start], ends[end - 1])) sense = sense.next;
        if (sense) candidates.push({ start, end, concept: sense.concept, slips });
      }
    }
    return candidates;
  }
}

/** A lexicon's matches, each with what the note says about it. */
export function findConcepts(
  lexicon: Lexicon,
  text: string,
  options: MatchOptions & { cues?: Cues } = {},
): ConceptSpan[] {
  const words = scanWords(text);
  return addContext(text, lexicon.match(text, options, words), options.cues, words);
}

function wordsOfTerm(term: string): string[] {
  return scanWords(term.replace(/\s+/g, ' ').replace(/^[ ,.;:-]+|(?<![ ,.;:])[ ,.;:]+$/g, ''))
    .written;
}

/** `DOID:` of `DOID:4`, and `DB` of `DB00001`. */
function sourceOf({ code }: Concept): string {
  return code.replace(/(?<=:).*|\d.*/, '');
}

/** Even a short line may end in the middle of a term, if the next goes on in lower case. */
function isSoftBreak(written: readonly string[], at: number): boolean {
  return written[at] === '\n' && /^\p{Ll}/u.test(written[at + 1] ?? '');
}

/** By their words. Of equals, the earlier wins. */
function longestFirst(candidates: Candidate[]): Candidate[] {
  const length = ({ start, end }: Candidate): number => end - start;
  const chosen: Candidate[] = [];
  // Each run of overlapping candidates is settled by itself. Most runs are of one.
  for (let first = 0, next = 1; first < candidates.length; first = next++) {
    let { end } = candidates[first];
    while (candidates[next]?.start < end) end = Math.max(end, candidates[next++].end);
    if (next - first === 1) {
      chosen.push(candidates[first]);
      continue;
    }
    const origin = candidates[first].start;
    const taken = new Array<Candidate | undefined>(end - origin);
    for (const each of candidates.slice(first, next).sort((a, b) => length(b) - length(a))) {
      // What was taken is no shorter, so it would cover one end or the other.
      if (taken[each.start - origin] || taken[each.end - 1 - origin]) continue;
      taken.fill(each, each.start - origin, each.end - origin);
    }
    taken.forEach((each, at) => each?.start === origin + at && chosen.push(each));
  }
  return chosen;
}
