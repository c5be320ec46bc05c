/** Lays out a part of a note: its lines, each with the tags and arcs that stand over it. */
import { CodePoints } from '../../../data/annotations/offsets.ts';
import type { Range } from '../../../data/annotations/types.ts';
import { touch } from '../../../text/ranges.ts';
import { tagOf, type Part } from '../../ui/marks.ts';
import { LABEL_HEIGHT, routeArcs, type Arc, type End } from './arcs.ts';
import { withFault, type Graph, type Ruler } from './graph.ts';
import { stackTags, type Tag } from './tags.ts';
import { wrap } from './wrap.ts';

export interface Sheet {
  readonly width: number;
  /** For the note's words, and for tags and labels. */
  readonly large: Ruler;
  readonly small: Ruler;
}

export interface Line extends Part {
  readonly tags: readonly Tag[];
  readonly arcs: readonly Arc[];
  /** Of what stands over the text. */
  readonly height: number;
}

/** On each side of the text, for the arcs that go on to another line. */
export const MARGIN = 14;
const MOST_QUOTED = 16;
const MOST_NAMED = 40;

function shortened(text: string, most: number): string {
  const characters = [...text.slice(0, 2 * most + 1).replace(/\s+/g, ' ')];
  return characters.slice(0, most).join('') + (characters.length > most ? '…' : '');
}

/** @param note the whole of it, since an arc that leaves a line quotes its other end */
export function layOut(part: Part, note: CodePoints, graph: Graph, sheet: Sheet): Line[] {
  const { width, large, small } = sheet;
  const starts = (span: number, { start, end }: Range): boolean =>
    graph.spans[span].start >= start && graph.spans[span].start < end;
  const spans = [...graph.spans.entries()].filter(([, span]) => touch(span, part));
  const links = [...graph.links.entries()].filter(
    ([, { from, to }]) => starts(from, part) || starts(to, part),
  );
  const joined = links.map(([, { from, to }]) => {
    const [a, b] = [graph.spans[from], graph.spans[to]];
    return { start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) };
  });
  const written = (text: string): { text: string; textWidth: number } => ({
    text,
    textWidth: small(text),
  });
  const quote = (span: number): string => shortened(note.quote([graph.spans[span]]), MOST_QUOTED);

  const whole = [...spans.map(([, span]) => span), ...joined];
  return wrap(part, width - 2 * MARGIN, large, whole).map((line) => {
    const points = new CodePoints(line.text);
    const xOf = (offset: number): number =>
      MARGIN + large(points.slice(0, Math.max(0, Math.min(offset, line.end) - line.start)));
    const own = links.filter(([, { from, to }]) => starts(from, line) || starts(to, line));
    const ends = own.flatMap(([, { from, to }]) => [from, to]);

    const wanted = spans.flatMap(([index, span]) => {
      const here = (span.fragments ?? [span]).filter((range) => touch(range, line));
      if (here.length === 0) return [];
      const isFirst = starts(index, line);
      const name = withFault(shortened(tagOf(span), MOST_NAMED), span.fault);
      return {
        span: index,
        ...written(isFirst ? name : `… ${name}`),
        words: { left: xOf(here[0].start), right: xOf(here[here.length - 1].end) },
        legs: isFirst ? ends.filter((end) => end === index).length : 0,
      };
    });
    const tags = stackTags(wanted, width);

    const endOf = (span: number): End =>
      tags.find((tag) => tag.span === span && starts(span, line)) ??
      (graph.spans[span].start < line.start ? 'before' : 'after');
    const routes = own.map(([link, { from, to, label, fault }]) => {
      const name = withFault(shortened(label, MOST_NAMED), fault);
      const source = starts(from, line) ? '' : `“${quote(from)}” → `;
      const target = starts(to, line) ? '' : ` → “${quote(to)}”`;
      return { link, ...written(source + name + target), from: endOf(from), to: endOf(to) };
    });
    const arcs = routeArcs(routes, tags, width);
    const tops = [...tags.map(({ top }) => top), ...arcs.map(({ level }) => level + LABEL_HEIGHT)];
    return { ...line, tags, arcs, height: Math.max(0, ...tops) };
  });
}
