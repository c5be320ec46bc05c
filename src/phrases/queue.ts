/** Puts the undecided phrases in order of what a decision on each is expected to mend. */
import { CodePoints } from '../data/annotations/offsets.ts';
import type { Mention } from './census.ts';
import type { Ranker } from './ranker.ts';
import type { Candidate, Survey } from './survey.ts';
import { spread } from './traits.ts';

export interface Waiting {
  readonly candidate: Candidate;
  /** That it is a whole concept. */
  readonly chance: number;
  /** Those that a decision would change: the others lie in longer phrases that are marked. */
  readonly mentions: readonly Mention[];
}

/** A mention, with the words around it. */
export interface Excerpt {
  readonly before: string;
  readonly text: string;
  readonly after: string;
  /** An index into the survey's notes, and code points in that note. */
  readonly note: number;
  readonly start: number;
  readonly end: number;
}

/** Unmarking a wrong span raises F1 about half as much as marking a missed one. */
const REJECTION = 0.5;
/** A power of the chance, which keeps frequent long shots such as "patient" from the top. */
const CAUTION = 1.5;
const EXCERPTS = 5;
const CONTEXT = 70;

/** @param verdicts By the index of a candidate: whether it was confirmed. */
export function queueOf(
  { notes, candidates }: Survey,
  ranker: Ranker,
  verdicts: ReadonlyMap<number, boolean>,
): Waiting[] {
  // For each character, the length of the longest marked phrase over it.
  const covers = notes.map(({ length }) => new Uint8Array(length));
  candidates.forEach(({ matched, mentions }, i) => {
    if (!(verdicts.get(i) ?? matched !== undefined)) return;
    for (const [note, start, end] of mentions) {
      const [cover, length] = [covers[note], Math.min(end - start, 255)];
      for (let at = start; at < end; at++) cover[at] = Math.max(cover[at], length);
    }
  });
  const isOpen = ([note, start, end]: Mention): boolean =>
    Math.max(covers[note][start], covers[note][end - 1]) <= end - start;

  const chances = ranker.chances(verdicts);
  const worth = ({ candidate, chance, mentions }: Waiting): number =>
    mentions.length *
    (candidate.matched === undefined ? chance ** CAUTION : REJECTION * (1 - chance) ** CAUTION);
  return candidates
    .flatMap((candidate, i) => {
      const mentions = verdicts.has(i) ? [] : candidate.mentions.filter(isOpen);
      return mentions.length > 0 ? { candidate, chance: chances[i], mentions } : [];
    })
    .sort((a, b) => worth(b) - worth(a));
}

/** A few of the mentions, from across the notes. */
export function excerptsOf(notes: readonly string[], mentions: readonly Mention[]): Excerpt[] {
  return spread(mentions, EXCERPTS).map(([note, start, end]) => {
    const points = new CodePoints(notes[note]);
    const [from, to] = [Math.max(0, start - CONTEXT), Math.min(points.length, end + CONTEXT)];
    const [before, after] = [points.slice(from, start), points.slice(end, to)];
    return {
      before: from > 0 ? before.replace(/^\S*/, '…') : before,
      text: points.slice(start, end),
      after: to < points.length ? after.replace(/\S*$/, '…') : after,
      note,
      start,
      end,
    };
  });
}
