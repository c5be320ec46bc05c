/** What was marked and what a model found, as one drawing. */
import type { Graph as Marks, Mention } from '../../../tasks/relations/types.ts';
import type { DrawnLink, DrawnSpan, Fault, Graph } from '../drawing/graph.ts';
import { valuesText } from '../links.ts';

/** As in the strict scores, an argument with another value is another span. */
function keyOf({ start, end, label, attributes = {} }: Mention, kind: string): string {
  const values = kind === 'events' ? Object.entries(attributes).sort() : [];
  return JSON.stringify([start, end, label, values]);
}

export function overlay(truth: Marks, predicted: Marks, kind: string): Graph {
  const spans = new Map<string, DrawnSpan>();
  const links = new Map<string, DrawnLink>();
  const indexes = new Map<string, number>();
  const sides: [Marks, Fault][] = [
    [truth, 'missed'],
    [predicted, 'wrong'],
  ];
  for (const [side, own] of sides) {
    const faultOf = (met?: { fault?: Fault }): Fault | undefined =>
      !met || met.fault === own ? own : undefined;
    const places = side.spans.map((span) => {
      const key = keyOf(span, kind);
      const { start, end, label, attributes = {} } = span;
      const remark = valuesText(Object.entries(attributes));
      spans.set(key, { start, end, label, remark, fault: faultOf(spans.get(key)) });
      const index = indexes.get(key) ?? indexes.size;
      indexes.set(key, index);
      return index;
    });
    for (const { from, to, label } of side.relations) {
      const link = { from: places[from], to: places[to], label };
      const key = JSON.stringify(link);
      links.set(key, { ...link, fault: faultOf(links.get(key)) });
    }
  }
  return { spans: [...spans.values()], links: [...links.values()] };
}

/** Each link counts, and each span that has none to answer for it. */
export function countFaults({ spans, links }: Graph): Record<Fault, number> {
  const ends = new Set(links.flatMap(({ from, to }) => [from, to]));
  const all = [...links, ...spans.filter((_, at) => !ends.has(at))];
  const of = (wanted: Fault): number => all.filter(({ fault }) => fault === wanted).length;
  return { missed: of('missed'), wrong: of('wrong') };
}
