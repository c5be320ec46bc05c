/** Changes to a note's spans. Relations, events and groups point at spans by index, and must follow. */
import type { Annotations, Range, Span, Target } from '../data/annotations/types.ts';

export function isSameRange(a: Range, b: Range): boolean {
  return a.start === b.start && a.end === b.end;
}

/** Adds a span, or changes the type of the one that has this very range. */
export function withSpan<T extends Annotations>(note: T, { start, end }: Range, label: string): T {
  const { spans = [] } = note;
  const there = spans.filter((span) => isSameRange(span, { start, end }));
  if (there.length === 0) return { ...note, spans: [...spans, { start, end, label }] };
  if (there.some((span) => span.label === label)) return note;
  return retyped(note, (span) => span === there[0], label);
}

/** An event is named after its trigger's type, so it changes with it. */
export function retyped<T extends Annotations>(
  note: T,
  matches: (span: Span) => boolean,
  label: string,
): T {
  const { spans = [], events } = note;
  if (!spans.some(matches)) return note;
  return {
    ...note,
    spans: spans.map((span) => (matches(span) ? { ...span, label } : span)),
    ...(events && {
      events: events.map((event) => {
        const trigger = spans[event.trigger];
        return matches(trigger) && event.label === trigger.label ? { ...event, label } : event;
      }),
    }),
  };
}

/** Also removes the events that those spans trigger, and every link to either. */
export function withoutSpans<T extends Annotations>(note: T, matches: (span: Span) => boolean): T {
  const { spans = [], events, relations, groups } = note;
  if (!spans.some(matches)) return note;
  const spanAt = renumber(spans.map((span) => !matches(span)));
  const eventAt = renumber((events ?? []).map(({ trigger }) => spanAt[trigger] >= 0));
  // An event's target names the trigger too, so the span alone says whether a target remains.
  const follow = <U extends Target>(targets: U[]): U[] =>
    targets
      .filter(({ span }) => spanAt[span] >= 0)
      .map((target) => ({
        ...target,
        span: spanAt[target.span],
        ...(target.event !== undefined && { event: eventAt[target.event] }),
      }));

  return {
    ...note,
    spans: spans.filter((_, i) => spanAt[i] >= 0),
    ...(events && {
      events: events
        .filter((_, i) => eventAt[i] >= 0)
        .map((event) => ({
          ...event,
          trigger: spanAt[event.trigger],
          arguments: follow(event.arguments),
        })),
    }),
    ...(relations && {
      relations: relations
        .filter(({ from, to }) => spanAt[from] >= 0 && spanAt[to] >= 0)
        .map((relation) => ({
          ...relation,
          from: spanAt[relation.from],
          to: spanAt[relation.to],
          ...(relation.fromEvent !== undefined && { fromEvent: eventAt[relation.fromEvent] }),
          ...(relation.toEvent !== undefined && { toEvent: eventAt[relation.toEvent] }),
        })),
    }),
    ...(groups && {
      groups: groups
        .map((group) => ({ ...group, members: follow(group.members) }))
        .filter(({ members }) => members.length > 1),
    }),
  };
}

/** Each item's new index, or -1. */
function renumber(kept: readonly boolean[]): number[] {
  let next = 0;
  return kept.map((stays) => (stays ? next++ : -1));
}

/** The span that a selection stands for: the one with its range, else the shortest that holds it. */
export function spanAround<T extends Range>(spans: readonly T[], range: Range): T | undefined {
  return spans
    .filter(({ start, end }) => start <= range.start && end >= range.end)
    .sort((a, b) => a.end - a.start - (b.end - b.start))[0];
}

/** What would go if every span did. */
export function countLinks({ relations = [], events = [], groups = [] }: Annotations): number {
  const members = [...events.map((each) => each.arguments), ...groups.map((each) => each.members)];
  return relations.length + members.flat().length;
}
