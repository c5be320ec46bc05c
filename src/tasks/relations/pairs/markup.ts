/** A scene as the encoder reads it: "@ drug @ raises levels of drug and # brand #". */
import type { Range } from '../../../data/annotations/types.ts';
import { nameWords } from '../../../data/names.ts';
import type { Tokenizer } from '../../../text/tokenizer.ts';
import type { Item, Mention, Scene } from './scene.ts';

export interface Markup {
  readonly tokenizer: Pick<Tokenizer, 'encode'>;
  /** The most tokens. */
  readonly window: number;
  /** What another mention is called. Without it, every mention keeps its words. */
  readonly standIn?: string;
}

export interface Marked {
  readonly ids: Int32Array;
  /** The tokens of the pair's first mention, and of its second, with their markers. */
  readonly mentions: readonly [Range, Range];
  /** The pair is so far apart that tokens between them were left out. */
  readonly isCut: boolean;
}

/** Every vocabulary has them, and notes seldom do. */
const MARKERS = ['@', '#'];
/** Tell which hidden mentions have the same words as the first, or as the second. */
const NAMES = [' a', ' b'];
/** The share of a full window that goes to each part: before, a mention, between, a mention, after. */
const SHARES = [1, 1, 3, 1, 1];

export function markUp(scene: Scene, { tokenizer, window, standIn }: Markup): Marked {
  const { before, early, between, late, after, isReversed } = scene;
  const pair = isReversed ? [late, early] : [early, late];
  const all = [...before, early, ...between, late, ...after].filter(({ role }) => role);
  const nameOf = (item: Item): string => {
    const isRepeated = all.some((other) => other !== item && other.plain === item.plain);
    return (isRepeated && NAMES[pair.findIndex(({ plain }) => plain === item.plain)]) || '';
  };
  const words = (items: readonly Item[]): string =>
    items
      .map((item) =>
        item.role && standIn ? ` ${nameWords(standIn)}${nameOf(item)}` : item.written,
      )
      .join('');
  const marked = (mention: Mention): string => {
    const marker = MARKERS[pair.indexOf(mention)];
    const own = standIn ? nameOf(mention) : `: ${mention.written.trim()}`;
    return ` ${marker} ${nameWords(mention.type)}${own} ${marker}`;
  };
  const parts = [words(before), marked(early), words(between), marked(late), words(after)].map(
    (text) => [...tokenizer.encode(text).ids],
  );

  const sizes = shareOut(
    parts.map(({ length }) => length),
    window,
  );
  const kept = parts.map((ids, i) => {
    const fromStart = i === 0 ? 0 : i === parts.length - 1 ? sizes[i] : Math.ceil(sizes[i] / 2);
    return ids.toSpliced(fromStart, ids.length - sizes[i]);
  });
  const [a, b] = [1, 3].map((part) => {
    const start = kept.slice(0, part).flat().length;
    return { start, end: start + sizes[part] };
  });
  return {
    ids: Int32Array.from(kept.flat()),
    mentions: isReversed ? [b, a] : [a, b],
    isCut: scene.isCut || sizes[2] < parts[2].length,
  };
}

/** Shortens whichever part is furthest over its share, until all fit. */
function shareOut(lengths: readonly number[], window: number): number[] {
  const sizes = lengths.map((length) => Math.min(length, window));
  for (let over = sizes.reduce((a, b) => a + b) - window; over > 0; over--) {
    const loads = sizes.map((size, i) => size / SHARES[i]);
    sizes[loads.indexOf(Math.max(...loads))]--;
  }
  return sizes;
}
