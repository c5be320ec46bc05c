/** The pairs of spans that could be linked, and how the two lie towards each other. */
import type { Range } from '../../../data/annotations/types.ts';
import { touch } from '../../../text/ranges.ts';
import { countUpTo } from '../../concepts/words.ts';
import type { Schema } from '../schema.ts';
import type { Mention } from '../types.ts';
import { isOwn, sentenceOf, type Overlapping } from './passages.ts';

export interface Candidate<Span extends Mention = Mention> {
  readonly from: Span;
  readonly to: Span;
  /** The words between the two. Empty if they touch. */
  readonly gap: Range;
  /** Rows of the head's table of traits. */
  readonly traits: readonly number[];
}

/** For each two types, the labels that may link them. */
export type Allowed = (from: Mention, to: Mention) => readonly string[];

/** Where each band of gaps starts, in words. */
const GAPS = [1, 2, 3, 4, 6, 9, 13, 20, 32];
const OVERLAPS = 4;
const FEW = 3;
/** The size of each trait but the two types: the gap or overlap, then three counts by direction. */
const SIZES = [OVERLAPS + 2 * (GAPS.length + 1), 2 * FEW, 2 * FEW, 2 * FEW];

export function countTraits({ types }: Schema): number {
  return SIZES.reduce((sum, size) => sum + size) + 2 * types.length;
}

export function allowedBy({ links }: Schema): Allowed {
  const table = new Map<string, string[]>();
  const keyOf = (from: string, to: string): string => `${from}\n${to}`;
  for (const { from, to, label } of links) {
    table.set(keyOf(from, to), [...(table.get(keyOf(from, to)) ?? []), label]);
  }
  return (from, to) => table.get(keyOf(from.label, to.label)) ?? [];
}

/** @param spans All that lie in the passage. */
export function candidatesOf<Span extends Mention>(
  passage: Overlapping,
  spans: readonly Span[],
  { types }: Schema,
  allowed: Allowed,
): Candidate<Span>[] {
  const sizes = [...SIZES, types.length, types.length];
  const firsts = sizes.map((_, i) => sizes.slice(0, i).reduce((sum, size) => sum + size, 0));
  return spans.flatMap((from) =>
    spans.flatMap((to) => {
      if (from === to || allowed(from, to).length === 0) return [];
      if (!isOwn(from, passage) && !isOwn(to, passage)) return [];
      const start = Math.min(from.end, to.end);
      const gap = { start, end: Math.max(start, from.start, to.start) };
      const backwards = Number(to.start < from.start);
      const counted = (amount: number): number => backwards * FEW + Math.min(FEW - 1, amount);
      const between = spans.filter((span) => span.start >= gap.start && span.end <= gap.end);
      const [first, second] = [from, to].map((span) => sentenceOf(passage.note, span.start));
      const own = [
        touch(from, to)
          ? Number(from.start <= to.start && to.end <= from.end) +
            2 * Number(to.start <= from.start && from.end <= to.end)
          : OVERLAPS + backwards * (GAPS.length + 1) + countUpTo(GAPS, gap.end - gap.start),
        counted(Math.abs(first - second)),
        // Rivals: spans that could take the place of either end.
        counted(between.filter(({ label }) => label === to.label).length),
        counted(between.filter((span) => allowed(span, to).length > 0).length),
        types.indexOf(from.label),
        types.indexOf(to.label),
      ];
      return [{ from, to, gap, traits: own.map((value, i) => firsts[i] + value) }];
    }),
  );
}
