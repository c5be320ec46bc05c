/**
 * What both models read of a pair: the words around its two mentions, with the other mentions made
 * anonymous and lists of them shortened. Every member of a list then gets the same scene, and it is
 * learned, and read, once.
 */
import type { Range } from '../../../data/annotations/types.ts';
import type { CueModel } from './cue-model.ts';
import type { Pair } from './marked.ts';
import { isMention } from './spotter.ts';
import { tokensIn, tokensOf, type Token } from './words.ts';

/** A token, or a whole mention. */
export interface Item extends Pick<Token, 'written' | 'plain'> {
  /** `early` and `late` are the pair, in the order of the text. */
  readonly role?: 'early' | 'late' | 'other';
}

export interface Mention extends Item {
  readonly type: string;
}

export interface Scene {
  readonly before: readonly Item[];
  readonly early: Mention;
  readonly between: readonly Item[];
  readonly late: Mention;
  readonly after: readonly Item[];
  /** The pair's first span is the later in the text. */
  readonly isReversed: boolean;
  readonly isOverlapping: boolean;
  /** The two are so far apart that `between` lacks its middle. */
  readonly isCut: boolean;
}

/** The tokens that are looked at on each side of each mention. */
const REACH = 100;
/** The items that are kept before the pair, and after it. */
const MARGIN = 24;
const GAP: Item = { written: ' ...', plain: '...' };
const SEPARATORS = new Set([',', '/', '(', ')', 'and', 'or']);
/** Two mentions in a row are often the two that are related, as in "A and B were given together". */
const SHORTEST_LIST = 3;

/** A table has a text's pairs together, so the function remembers its last text. */
export function sceneMaker(spotter: CueModel): (pair: Pick<Pair, 'text' | 'spans'>) => Scene {
  let last = { text: '', tokens: [] as Token[], spotted: [] as boolean[] };
  return ({ text, spans }) => {
    if (text !== last.text) last = { text, tokens: tokensOf(text), spotted: [] };
    const { tokens, spotted } = last;
    const itemsIn = (start: number, end: number): Item[] => {
      const items: Item[] = [];
      for (let at = Math.max(start, 0); at < Math.min(end, tokens.length); at++) {
        const token = tokens[at];
        const isOther =
          (spotted[at] ??= isMention(spotter, tokens, at)) && !SEPARATORS.has(token.plain);
        const begun = isOther && items.at(-1)?.role ? items.splice(-1) : [];
        items.push(isOther ? { ...joined([...begun, token]), role: 'other' } : token);
      }
      return items;
    };
    const mentionOf = ({ start, end }: Range, index: number): Mention => ({
      ...joined(tokens.slice(start, Math.min(end, start + REACH))),
      role: index ? 'late' : 'early',
      type: ordered[index].label,
    });

    const isReversed = spans[1].start < spans[0].start;
    const ordered = isReversed ? spans.toReversed() : spans;
    const [a, b] = ordered.map((span) => tokensIn(tokens, span));
    const [early, late] = [a, b].map(mentionOf);
    const end = Math.max(a.end, b.end);
    const isCut = b.start - a.end > 2 * REACH;
    const items = withShortLists([
      ...itemsIn(a.start - REACH, a.start),
      early,
      ...(isCut
        ? [...itemsIn(a.end, a.end + REACH), GAP, ...itemsIn(b.start - REACH, b.start)]
        : itemsIn(a.end, b.start)),
      late,
      ...itemsIn(end, end + REACH),
    ]);
    const [first, second] = [items.indexOf(early), items.indexOf(late)];
    return {
      before: items.slice(0, first).slice(-MARGIN),
      early,
      between: items.slice(first + 1, second),
      late,
      after: items.slice(second + 1, second + 1 + MARGIN),
      isReversed,
      isOverlapping: b.start < a.end,
      isCut,
    };
  };
}

function joined(parts: readonly Item[]): Item {
  return {
    written: parts.map(({ written }) => written).join(''),
    plain: parts.map(({ plain }) => plain).join(' '),
  };
}

/** Leaves of each list the pair's own mentions or, if it has neither, its first. */
function withShortLists(items: readonly Item[]): Item[] {
  const kept: Item[] = [];
  for (let start = 0; start < items.length;) {
    const list = items.slice(start, listEnd(items, start));
    const members = list.filter(({ role }) => role);
    const own = members.filter(({ role }) => role !== 'other');
    if (members.length < SHORTEST_LIST) kept.push(...list);
    else if (own.length < 2) kept.push(own[0] ?? members[0]);
    else {
      const next = list[list.indexOf(own[0]) + 1];
      kept.push(own[0], ...(next.role ? [] : [next]), own[1]);
    }
    start += list.length;
  }
  return kept;
}

/** The end of a run of mentions with only separators between them, and of any bracket that it opens. */
function listEnd(items: readonly Item[], start: number): number {
  let [end, depth] = [start + 1, 0];
  for (let at = end; items[start].role && at < items.length; at++) {
    const { role, plain } = items[at];
    if (!role && !SEPARATORS.has(plain)) break;
    if (plain === '(') depth++;
    if (plain === ')' && --depth < 0) break;
    if (role || (plain === ')' && at === end)) end = at + 1;
  }
  return end;
}
