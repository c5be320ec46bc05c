/**
 * Where the training spans end inside words, as `non` does in `nonsmoker`. Such words are cut before
 * they are tokenized, because a tokenizer need not put a boundary there.
 */
import { CodePoints } from '../../../data/annotations/offsets.ts';
import type { Document } from '../../../data/document.ts';
import type { Tokenizer } from '../../../text/tokenizer.ts';
import { MIN_PATIENTS, ownerOf } from '../../classify/baseline-terms.ts';
import { readNote, type Note } from '../../concepts/passages.ts';
import { splitWords } from '../../concepts/words.ts';

/** In lower case, with `0` for any number. */
export interface Cuts {
  readonly prefixes: readonly string[];
  readonly suffixes: readonly string[];
}

const LONGEST = 8;
/** Of the words with an affix, the share that must be cut there. Plurals are seldom cut at `s`. */
const LEAST_SHARE = 0.3;
/** A number counts as one part, and any other character as one. */
const PARTS = /\p{N}+|\P{N}/gu;

interface Place {
  /** In the text. */
  readonly at: number;
  readonly side: keyof Cuts;
  readonly affix: string;
}

export function learnCuts(documents: readonly Document[]): Cuts {
  const tallies = new Map<string, Place & { seen: number; cut: number; owners: Set<string> }>();
  const edgesOf = ({ spans = [] }: Document): Set<number> =>
    new Set(spans.flatMap(({ start, end }) => [start, end]));
  for (const document of documents) {
    const edges = edgesOf(document);
    for (const place of placesIn(document.text)) {
      const key = `${place.side} ${place.affix}`;
      const tally = tallies.get(key) ?? { ...place, seen: 0, cut: 0, owners: new Set<string>() };
      tallies.set(key, tally);
      tally.seen++;
      if (!edges.has(place.at)) continue;
      tally.cut++;
      tally.owners.add(ownerOf(document));
    }
  }
  const usual = [...tallies.values()].filter(
    ({ seen, cut, owners }) => owners.size >= MIN_PATIENTS && cut >= LEAST_SHARE * seen,
  );
  const [prefixes, suffixes] = ['prefixes', 'suffixes'].map((wanted) =>
    usual.flatMap(({ side, affix }) => (side === wanted ? affix : [])).sort(),
  );
  return { prefixes, suffixes };
}

/** Each place inside a word with a short affix on one side, and on the other more than a letter. */
function* placesIn(text: string): Generator<Place> {
  const { written, starts } = splitWords(text);
  for (const [i, word] of written.entries()) {
    const parts = word.match(PARTS) ?? [];
    const folded = parts.map((part) => (/\p{N}/u.test(part) ? '0' : part.toLowerCase()));
    for (let k = 1, at = starts[i]; k < parts.length; k++) {
      at += Array.from(parts[k - 1]).length;
      const rest = parts.length - k;
      if (k <= LONGEST && rest > 1)
        yield { at, side: 'prefixes', affix: folded.slice(0, k).join('') };
      if (rest <= LONGEST && (k > 1 || folded[0] === '0')) {
        yield { at, side: 'suffixes', affix: folded.slice(k).join('') };
      }
    }
  }
}

/** Reads the text with a space at each cut. The offsets are those of the text as it is. */
export function readCut(tokenizer: Tokenizer, text: string, cuts: Cuts): Note {
  const found = new Set<number>();
  if (cuts.prefixes.length + cuts.suffixes.length > 0) {
    for (const { at, side, affix } of placesIn(text)) if (cuts[side].includes(affix)) found.add(at);
  }
  if (found.size === 0) return readNote(tokenizer, text);
  const places = [...found];
  const points = new CodePoints(text);
  const pieces = [0, ...places].map((from, i) => points.slice(from, places.at(i) ?? points.length));
  const note = readNote(tokenizer, pieces.join(' '));
  let added = 0;
  const shifts = note.starts.map((start) => {
    while (places[added] + added < start) added++;
    return added;
  });
  const back = (offsets: readonly number[]): number[] => offsets.map((at, i) => at - shifts[i]);
  return { ...note, starts: back(note.starts), ends: back(note.ends) };
}
