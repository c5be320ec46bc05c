/** A note's relations and its events' arguments as one list, and changes that leave the rest whole. */
import type {
  Annotations,
  Details,
  Relation,
  SpanEvent,
  Target,
} from '../../data/annotations/types.ts';
import type { Link } from '../../tasks/relations/types.ts';
import type { Graph } from './drawing/graph.ts';

/** The arguments of events, and then the relations. A link is known by its place in this list. */
export function linksOf({ events = [], relations = [] }: Annotations): Link[] {
  return [
    ...events.flatMap(({ trigger, arguments: own }) =>
      own.map(({ role, span }) => ({ from: trigger, to: span, label: role })),
    ),
    ...relations.map(({ from, to, label }) => ({ from, to, label })),
  ];
}

/** From a trigger, the link is an argument of its first event. */
export function withLink<T extends Annotations>(note: T, { from, to, label }: Link): T {
  const { events = [], relations = [] } = note;
  const at = events.findIndex(({ trigger }) => trigger === from);
  if (at < 0) return { ...note, relations: [...relations, { from, to, label }] };
  const inner = events.findIndex(({ trigger }) => trigger === to);
  const argument = { role: label, span: to, ...(inner >= 0 && { event: inner }) };
  const event = { ...events[at], arguments: [...events[at].arguments, argument] };
  return { ...note, events: events.with(at, event) };
}

/** Without a label, the link is removed. */
export function relabelled<T extends Annotations>(note: T, link: number, label?: string): T {
  let next = 0;
  const revise = <Item>(items: Item[], field: keyof Item): Item[] =>
    items.flatMap((item) => {
      if (next++ !== link) return item;
      return label === undefined ? [] : { ...item, [field]: label };
    });
  const events = note.events?.map((event): SpanEvent => ({
    ...event,
    arguments: revise(event.arguments, 'role'),
  }));
  const relations = note.relations && revise(note.relations, 'label');
  return { ...note, ...(events && { events }), ...(relations && { relations }) };
}

/** The span triggers nothing any more. Its events' arguments become relations, and their details its own. */
export function withoutEvents<T extends Annotations>(note: T, span: number): T {
  const { spans = [], events = [], relations = [], groups } = note;
  const kept = events.filter(({ trigger }) => trigger !== span);
  if (kept.length === events.length) return note;
  const moved = (event?: number): number | undefined => {
    const at = event === undefined ? -1 : kept.indexOf(events[event]);
    return at < 0 ? undefined : at;
  };
  const follow = <Item extends Target>(targets: Item[]): Item[] =>
    targets.map((target) => ({ ...target, event: moved(target.event) }));
  const ended = events.filter(({ trigger }) => trigger === span);
  const freed = ended
    .flatMap((event) => event.arguments)
    .map(({ role, span: to, event }): Relation => ({
      from: span,
      to,
      label: role,
      toEvent: event,
    }));
  const { code, term, comment } = Object.assign({}, ...ended, spans[span]) as Details;
  const values = attributesOf(note, span);
  const attributes = values.size > 0 ? Object.fromEntries(values) : undefined;
  return {
    ...note,
    spans: spans.with(span, { ...spans[span], attributes, code, term, comment }),
    events: kept.map((event) => ({ ...event, arguments: follow(event.arguments) })),
    relations: [...relations, ...freed].map((relation) => {
      return {
        ...relation,
        fromEvent: moved(relation.fromEvent),
        toEvent: moved(relation.toEvent),
      };
    }),
    groups: groups?.map((group) => ({ ...group, members: follow(group.members) })),
  };
}

/** A span's own, and those of the events that it triggers. */
export function attributesOf(note: Annotations, span: number): Map<string, string | true> {
  const events = note.events?.filter(({ trigger }) => trigger === span) ?? [];
  const holders = [note.spans?.[span], ...events];
  return new Map(holders.flatMap((each) => Object.entries(each?.attributes ?? {})));
}

/**
 * Without a value, the attribute is removed. It stays on the span or the event that has it, and a
 * new one goes on the span.
 */
export function withValue<T extends Annotations>(
  note: T,
  span: number,
  name: string,
  value?: string | true,
): T {
  const set = <Item extends Details>(item: Item): Item => {
    const all = new Map(Object.entries(item.attributes ?? {}));
    if (value === undefined) all.delete(name);
    else all.set(name, value);
    return { ...item, attributes: all.size > 0 ? Object.fromEntries(all) : undefined };
  };
  const has = ({ attributes = {} }: Details): boolean => Object.hasOwn(attributes, name);
  const holds = (event: SpanEvent): boolean => event.trigger === span && has(event);
  const { spans = [], events } = note;
  const isOwn = has(spans[span]) || !events?.some(holds);
  return {
    ...note,
    spans: isOwn ? spans.with(span, set(spans[span])) : spans,
    ...(events && { events: events.map((event) => (holds(event) ? set(event) : event)) }),
  };
}

/** An attribute that is only present or absent goes by its name. */
export function valuesText(attributes: Iterable<[string, string | true]>): string {
  return [...attributes].map(([name, value]) => (value === true ? name : value)).join(', ');
}

/** Spans and links keep their indexes. */
export function drawingOf(note: Annotations): Graph {
  const spans = (note.spans ?? []).map((span, at) => ({
    ...span,
    remark: valuesText(attributesOf(note, at)),
  }));
  return { spans, links: linksOf(note) };
}
