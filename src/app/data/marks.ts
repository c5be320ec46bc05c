/** Cuts a note for showing: into parts that lay out quickly, and those into marked pieces. */
import type { Range, Span } from '../../data/annotations/types.ts';

export interface Part extends Range {
  text: string;
}

export interface Piece {
  text: string;
  /** How many spans cover it. */
  depth: number;
  /** The labels of the spans, or fragments of spans, that end with it. */
  labels: string[];
}

/** Ends at a space where it can. The `u` flag makes it count code points, as offsets do. */
const PART = /.{1,10000}$|.{9000,9999}\s|.{10000}/gsu;
const ASTRAL = /[\u{10000}-\u{10FFFF}]/gu;

export function toParts(text: string): Part[] {
  let end = 0;
  return (text.match(PART) ?? []).map((part) => {
    const start = end;
    end += part.length - (part.match(ASTRAL)?.length ?? 0);
    return { text: part, start, end };
  });
}

export function toPieces(part: Part, spans: readonly Span[]): Piece[] {
  const marks = spans
    .filter(({ start, end }) => start < part.end && end > part.start)
    .flatMap((span) =>
      (span.fragments ?? [span]).map(({ start, end }) => ({ start, end, label: span.label })),
    );
  const inside = marks
    .flatMap(({ start, end }) => [start, end])
    .filter((offset) => offset > part.start && offset < part.end);
  const cuts = [...new Set([part.start, ...inside, part.end])].sort((a, b) => a - b);
  const characters = [...part.text];
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const covering = marks.filter((mark) => mark.start <= start && mark.end >= end);
    return {
      text: characters.slice(start - part.start, end - part.start).join(''),
      depth: covering.length,
      labels: covering.filter((mark) => mark.end === end).map(({ label }) => label),
    };
  });
}

/** The words of a span, which may lie outside the part on show. */
export function quote(parts: readonly Part[], span: Span): string {
  const words = ({ start, end }: Range): string =>
    parts
      .filter((part) => start < part.end && end > part.start)
      .flatMap((part) => [...part.text].slice(Math.max(start - part.start, 0), end - part.start))
      .join('');
  return (span.fragments ?? [span]).map(words).join(' … ');
}
