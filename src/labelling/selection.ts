/** Moves a selection through a note. It counts code points, and never splits a visible character. */
import { CodePoints, countCodePoints } from '../data/annotations/offsets.ts';
import type { Range } from '../data/annotations/types.ts';

export type Stride = 'grapheme' | 'word' | 'sentence';
export type Direction = 1 | -1;

const VISIBLE = /\S/;
const WORD = /[^\s\p{P}]/u;

/** Private methods count UTF-16 units, as `Intl.Segmenter` does. */
export class Selector {
  private readonly points: CodePoints;
  private readonly segments: Partial<Record<Stride, Intl.Segments>> = {};

  constructor(private readonly text: string) {
    this.points = new CodePoints(text);
  }

  quote({ start, end }: Range): string {
    return this.points.slice(start, end);
  }

  /** The word at an offset, or the next one. */
  wordAt(offset: number): Range | undefined {
    const word = this.seek(this.points.slice(0, offset).length, 1, 'word', WORD);
    return word && this.inPoints(word);
  }

  /** Whole characters, less the white space at each end. Undefined if that is all there was. */
  tidy(range: Range): Range | undefined {
    const { start, end } = this.inUnits(range);
    const first = this.seek(start, 1, 'grapheme', VISIBLE);
    const last = this.seek(end, -1, 'grapheme', VISIBLE);
    if (start === end || !first || !last || first.start >= end) return undefined;
    return this.inPoints({ start: first.start, end: last.end });
  }

  /** To the next or previous word or character, or to the first word of such a sentence. */
  move(from: Range | undefined, direction: Direction, stride: Stride): Range | undefined {
    const wanted = stride === 'grapheme' ? VISIBLE : WORD;
    let found = this.seek(0, 1, stride, wanted);
    if (from) {
      const { start, end } = this.inUnits(from);
      // Words go on from the end of a phrase; the others from the one that it starts in.
      const here = stride === 'word' ? { start, end } : this.seek(start, 1, stride, VISIBLE);
      found = here && this.seek(direction > 0 ? here.end : here.start, direction, stride, wanted);
    }
    if (found && stride === 'sentence') found = this.seek(found.start, 1, 'word', WORD);
    return found ? this.inPoints(found) : from;
  }

  /** Moves the end. Backwards from a single word, it moves the start instead. */
  extend(from: Range, direction: Direction, stride: Stride): Range {
    const { start, end } = this.inUnits(from);
    const edge = this.seek(end, direction, stride, VISIBLE);
    if (!edge) return from;
    if (direction > 0) return this.inPoints({ start, end: edge.end });
    const before = this.seek(Math.max(edge.start, start), -1, stride, VISIBLE);
    if (!before) return from;
    return this.inPoints(
      before.end > start ? { start, end: before.end } : { start: before.start, end },
    );
  }

  /** The first segment from `unit` on, in that direction, that matches. */
  private seek(
    unit: number,
    direction: Direction,
    stride: Stride,
    wanted: RegExp,
  ): Range | undefined {
    const segments = (this.segments[stride] ??= new Intl.Segmenter('en', {
      granularity: stride,
    }).segment(this.text));
    for (;;) {
      const found = segments.containing(direction > 0 ? unit : unit - 1);
      if (!found) return undefined;
      const range = { start: found.index, end: found.index + found.segment.length };
      if (wanted.test(found.segment)) return range;
      unit = direction > 0 ? range.end : range.start;
    }
  }

  private inUnits({ start, end }: Range): Range {
    return { start: this.points.slice(0, start).length, end: this.points.slice(0, end).length };
  }

  private inPoints({ start, end }: Range): Range {
    const before = countCodePoints(this.text.slice(0, start));
    return { start: before, end: before + countCodePoints(this.text.slice(start, end)) };
  }
}
