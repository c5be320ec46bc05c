/** A document's events and relations as one graph, and back. */
import type { Annotations, Span, SpanEvent } from '../../data/annotations/types.ts';
import type { Graph, Link, Mention } from './types.ts';

export function hasArguments({ events = [] }: Annotations): boolean {
  return events.some((event) => event.arguments.length > 0);
}

/**
 * An event becomes its trigger, with the event's type and attributes, and a link to each argument.
 * Spans with the same ends and type become one, and a discontinuous span runs over its gaps.
 */
export function graphOf({ spans = [], events = [], relations = [] }: Annotations): Graph {
  const mentions: Mention[] = [];
  const places = new Map<string, number>();
  const add = ({ start, end, label, attributes }: Span, trigger?: true): number => {
    const key = `${start} ${end} ${label}`;
    const at = places.get(key) ?? mentions.length;
    const before = mentions.at(at);
    const all = { ...before?.attributes, ...attributes };
    places.set(key, at);
    mentions[at] = {
      ...(before ?? { start, end, label }),
      ...(Object.keys(all).length > 0 && { attributes: all }),
      ...(trigger && { trigger }),
    };
    return at;
  };
  const ofSpan = spans.map((span) => add(span));
  const ofEvent = events.map(({ trigger, label, attributes }) =>
    add({ ...spans[trigger], label, attributes }, true),
  );
  const placeOf = (span: number, event?: number): number =>
    event === undefined ? ofSpan[span] : ofEvent[event];
  const links = [
    ...events.flatMap((event, i) =>
      event.arguments.map(({ role, span, event: inner }): Link => {
        // brat numbers a role that an event has several times.
        const label = role.replace(/(?<=\D)\d+$/, (digits) =>
          event.arguments.some((other) => other.role + digits === role) ? '' : digits,
        );
        return { from: ofEvent[i], to: placeOf(span, inner), label };
      }),
    ),
    ...relations.map(({ from, to, label, fromEvent, toEvent }): Link => {
      return { from: placeOf(from, fromEvent), to: placeOf(to, toEvent), label };
    }),
  ].filter(({ from, to }) => from !== to);
  const distinct = new Map(links.map((link) => [`${link.from} ${link.to} ${link.label}`, link]));
  return { spans: mentions, relations: [...distinct.values()] };
}

/** Each trigger becomes an event, and the other links stay relations. */
export function annotationsOf({ spans, relations }: Graph): Annotations {
  const events = new Map<number, SpanEvent>();
  for (const [at, { label, trigger }] of spans.entries()) {
    if (trigger) events.set(at, { trigger: at, label, arguments: [] });
  }
  for (const { from, to, label } of relations) {
    events.get(from)?.arguments.push({ role: label, span: to });
  }
  return {
    spans: spans.map(({ start, end, label, attributes }) => {
      return { start, end, label, ...(attributes && { attributes }) };
    }),
    relations: relations
      .filter(({ from }) => !events.has(from))
      .map(({ from, to, label }) => ({ from, to, label })),
    ...(events.size > 0 && { events: [...events.values()] }),
  };
}
