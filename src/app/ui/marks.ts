/** Cuts a note for showing: into parts that lay out quickly, and those into marked pieces. */
import { countCodePoints, type CodePoints } from '../../data/annotations/offsets.ts';
import type { Range, Span } from '../../data/annotations/types.ts';
import { touch } from '../../text/ranges.ts';

/** A span, or a stretch of evidence. */
export interface Mark extends Pick<Span, 'start' | 'end' | 'label' | 'fragments'> {
  /** From 0 to 1. Evidence is shaded by it, and is not tagged with its label. */
  weight?: number;
  /** Follows the label in its tag. */
  remark?: string;
  /** Shown when the pointer rests on it. */
  detail?: string;
  /** For one that is denied, or that does not plainly hold. */
  line?: 'struck' | 'dashed';
}

export interface Part extends Range {
  text: string;
}

export interface Piece {
  text: string;
  /** The marks that cover it, the shortest first. */
  marks: Mark[];
  /** The labels of the spans, or fragments of spans, that end with it. */
  tags: string[];
  selected: boolean;
}

/** Ends with a line where it can, else at a space. The `u` flag makes it count code points. */
const PART = /.{1,4000}$|.{2000,3999}\n|.{3000,3999}[^\S\r]|.{4000}/gsu;

export function toParts(text: string): Part[] {
  let end = 0;
  return (text.match(PART) ?? []).map((part) => {
    const start = end;
    end += countCodePoints(part);
    return { text: part, start, end };
  });
}

export function tagOf({ label, remark }: Mark): string {
  return remark ? `${label}: ${remark}` : label;
}

export function toPieces(part: Part, marks: readonly Mark[], selection?: Range): Piece[] {
  const stretches = marks
    .filter((mark) => touch(mark, part))
    .sort((a, b) => a.end - a.start - (b.end - b.start))
    .flatMap((mark) => (mark.fragments ?? [mark]).map(({ start, end }) => ({ start, end, mark })));
  const inside = [...stretches, selection ?? part]
    .flatMap(({ start, end }) => [start, end])
    .filter((offset) => offset > part.start && offset < part.end);
  const cuts = [...new Set([part.start, ...inside, part.end])].sort((a, b) => a - b);
  const characters = [...part.text];
  return cuts.slice(1).map((end, index) => {
    const piece = { start: cuts[index], end };
    const covering = stretches.filter((stretch) => touch(stretch, piece));
    const ending = covering.filter((each) => each.end === end && each.mark.weight === undefined);
    return {
      text: characters.slice(piece.start - part.start, end - part.start).join(''),
      marks: covering.map(({ mark }) => mark),
      tags: [...new Set(ending.map(({ mark }) => tagOf(mark)))],
      selected: selection !== undefined && touch(selection, piece),
    };
  });
}

export function quote(points: CodePoints, mark: Mark): string {
  return (mark.fragments ?? [mark]).map(({ start, end }) => points.slice(start, end)).join(' … ');
}
