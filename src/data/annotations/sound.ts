import { countCodePoints } from './offsets.ts';
import type { Annotations, Range, Target } from './types.ts';

/** Whether every range is within the text, and every link leads to a span or an event. */
export function areSound(annotations: Annotations, text: string): boolean {
  const { spans = [], relations = [], events = [], groups = [], questions = [] } = annotations;
  const ranges: Range[] = [
    ...spans.flatMap((span) => [span, ...(span.fragments ?? [])]),
    ...questions.flatMap(({ answers = [] }) => answers),
  ];
  const targets: Target[] = [
    ...relations.flatMap(({ from, fromEvent, to, toEvent }) => [
      { span: from, event: fromEvent },
      { span: to, event: toEvent },
    ]),
    ...events.flatMap((event) => [{ span: event.trigger }, ...event.arguments]),
    ...groups.flatMap(({ members }) => members),
  ];
  const length = ranges.length > 0 ? countCodePoints(text) : 0;
  const isIndex = (at: number, size: number): boolean =>
    Number.isInteger(at) && at >= 0 && at < size;
  return (
    ranges.every(({ start, end }) => isIndex(start, end) && isIndex(end, length + 1)) &&
    targets.every(
      ({ span, event }) =>
        isIndex(span, spans.length) && (event === undefined || isIndex(event, events.length)),
    )
  );
}
