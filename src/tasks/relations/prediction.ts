/** From what a form found to what a caller gets. Safe to import without TensorFlow.js. */
import { CodePoints } from '../../data/annotations/offsets.ts';
import type { Document } from '../../data/document.ts';
import { columnsOf } from './rows.ts';
import type { Schema } from './schema.ts';
import type { Found, RelationPrediction } from './types.ts';

/** Sorted, with its triggers marked, and without what scores too little or belongs to no event. */
export function settled(
  { spans, relations }: Found,
  { kind, triggers, links }: Schema,
  threshold: number,
): Found {
  const isSure = ({ score }: { score: number }): boolean => score >= threshold;
  if (kind === 'pairs') return { spans, relations: relations.filter(isSure) };
  const sure = relations.filter((link) => [link, spans[link.from], spans[link.to]].every(isSure));
  const linked = new Set(sure.flatMap(({ from, to }) => [from, to]));
  const isArgument = (type: string): boolean =>
    !triggers.includes(type) &&
    links.some(({ from, to }) => to === type && triggers.includes(from));
  const order = [...spans.keys()]
    .filter((at) => linked.has(at) || (isSure(spans[at]) && !isArgument(spans[at].label)))
    .sort((a, b) => spans[a].start - spans[b].start || spans[b].end - spans[a].end);
  const places = new Map(order.map((at, place) => [at, place]));
  return {
    spans: order.map((at) => ({
      ...spans[at],
      ...(triggers.includes(spans[at].label) && { trigger: true as const }),
    })),
    relations: sure
      .map(({ from, to, label, score }) => {
        return { from: places.get(from) ?? 0, to: places.get(to) ?? 0, label, score };
      })
      .sort((a, b) => a.from - b.from || a.to - b.to),
  };
}

export function predictionOf(
  { id, text }: Pick<Document, 'id' | 'text'>,
  { spans, relations }: Found,
  schema: Schema,
): RelationPrediction {
  const points = new CodePoints(text);
  const quoted = spans.map(({ start, end, ...rest }) => {
    return { start, end, text: points.slice(start, end), ...rest };
  });
  const columns = schema.kind === 'events' && { columns: columnsOf(schema) };
  const pair = schema.kind === 'pairs' && { isPair: true as const };
  return { id, spans: quoted, relations, ...columns, ...pair };
}

/** Each event in a few words, as in "Tobacco past, 10 years ago". A value stands for its span. */
export function describeEvents({
  spans,
  relations,
}: Pick<RelationPrediction, 'spans' | 'relations'>): { trigger: number; text: string }[] {
  const parts = spans.map((span) => ({ values: valuesOf(span), quotes: [] as string[] }));
  for (const { from, to } of relations) {
    const values = valuesOf(spans[to]);
    if (values.length > 0) parts[from].values.push(...values);
    else parts[from].quotes.push(spans[to].text);
  }
  return spans.flatMap(({ trigger, label }, at) => {
    const { values, quotes } = parts[at];
    return trigger
      ? [{ trigger: at, text: [[label, ...values].join(' '), ...quotes].join(', ') }]
      : [];
  });
}

function valuesOf({ attributes = {} }: Found['spans'][number]): string[] {
  return Object.entries(attributes).map(([name, value]) => (value === true ? name : value));
}
