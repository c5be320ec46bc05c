/**
 * Annotations as a file gives them, with its own offsets and names. Every reader fills a draft, so
 * placing spans, joining up references and reporting what is left out are written once.
 */
import { UserError } from '../../errors.ts';
import { isTooLong, MAX_NOTE_LENGTH } from '../limits.ts';
import { isBlank } from '../table.ts';
import { CodePoints, locate, type Claim, type Note } from './offsets.ts';
import type { Annotations, Details, Question, Range, Relation, Report, Span } from './types.ts';
import type { Group, SpanEvent, Target } from './types.ts';

interface Item {
  place: string;
  label: string;
  details?: Details;
}

interface SpanMarks {
  key?: string;
  /** It was cut into ranges at line ends only so that it could be written. */
  unbroken?: boolean;
}

export interface Draft {
  spans: (Item & Claim & SpanMarks)[];
  events: (Item & { key: string; trigger: string; arguments: { role: string; key: string }[] })[];
  relations: (Item & { from: string; to: string; roles?: [string, string] })[];
  groups: (Item & { members: string[] })[];
}

export interface QuestionDraft {
  id: string;
  text: string;
  answers?: Claim[];
}

export function emptyDraft(): Draft {
  return { spans: [], events: [], relations: [], groups: [] };
}

export const DANGLING = 'it refers to an annotation that is missing or was skipped';

export function assemble(note: Note, draft: Draft, report: Report): Annotations {
  const targets = new Map<string, Target>();
  const spans: Span[] = [];
  const points = new CodePoints(note.text);
  locate(note, draft.spans, report).forEach((found, index) => {
    if (!found) return;
    const { key, label, details, unbroken } = draft.spans[index];
    const sorted = found.toSorted((a, b) => a.start - b.start);
    const ranges = unbroken ? joinAtLineEnds(points, sorted) : sorted;
    if (key !== undefined) targets.set(key, { span: spans.length });
    const end = ranges.reduce((last, range) => Math.max(last, range.end), 0);
    const fragments = ranges.length > 1 ? { fragments: ranges } : {};
    spans.push({ start: ranges[0].start, end, label, ...fragments, ...details });
  });

  // An event may be the argument of an earlier one, so all are numbered first.
  const triggered = draft.events.flatMap((event) => {
    const trigger = targets.get(event.trigger);
    if (!trigger) report.skip(event.place, DANGLING);
    return trigger ? [{ ...event, span: trigger.span }] : [];
  });
  triggered.forEach(({ key, span }, event) => targets.set(key, { span, event }));
  const find = (key: string, place: string): Target[] => {
    const target = targets.get(key);
    if (!target) report.skip(place, DANGLING);
    return target ? [target] : [];
  };
  const events = triggered.map(({ span, label, place, details, arguments: given }): SpanEvent => ({
    trigger: span,
    label,
    arguments: given.flatMap(({ role, key }, i) =>
      find(key, `${place}, argument ${i + 1}`).map((target) => ({ role, ...target })),
    ),
    ...details,
  }));

  const relations = draft.relations.flatMap(({ place, label, roles, details, ...keys }) => {
    const [from] = find(keys.from, place);
    const [to] = from ? find(keys.to, place) : [];
    if (!to) return [];
    const relation: Relation = { from: from.span, to: to.span, label, ...details };
    return [{ ...relation, ...defined({ fromEvent: from.event, toEvent: to.event, roles }) }];
  });
  const groups = draft.groups
    .map(({ label, place, members }): Group => ({
      label,
      members: members.flatMap((key, i) => find(key, `${place}, member ${i + 1}`)),
    }))
    .filter(({ members }) => members.length > 0);

  return {
    spans,
    ...(relations.length > 0 && { relations }),
    ...(events.length > 0 && { events }),
    ...(groups.length > 0 && { groups }),
  };
}

/** A question that loses all its answers is left out, or it would teach that there is none. */
export function assembleQuestions(note: Note, drafts: QuestionDraft[], report: Report): Question[] {
  const claims = drafts.flatMap(({ answers = [] }) => answers);
  const located = locate(note, claims, report);
  let next = 0;
  return drafts.flatMap(({ id, text, answers }): Question[] => {
    if (!answers) return [{ id, text }];
    const found = answers.flatMap(() => located[next++] ?? []);
    return answers.length > 0 && found.length === 0 ? [] : [{ id, text, answers: found }];
  });
}

/** Refuses a note over the limit, and reports one that is empty. */
export function hasText(text: string, place: string, report: Report): boolean {
  if (isTooLong(text)) throw tooLong(place);
  if (isBlank(text)) report.skip(place, 'it has no text');
  return !isBlank(text);
}

export function tooLong(place: string): UserError {
  return new UserError(
    `The note at ${place} is over the limit of ${MAX_NOTE_LENGTH.toLocaleString('en')} characters; split it.`,
  );
}

/** Leaves out the fields that have no value. */
export function defined<T extends object>(fields: T): Partial<T> {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries) as Partial<T>;
}

/** Plain assignment would lose an attribute named `__proto__`. */
export function setAttribute(details: Details, name: string, value: string | true): void {
  const open = { enumerable: true, writable: true, configurable: true };
  Object.defineProperty((details.attributes ??= {}), name, { value, ...open });
}

function joinAtLineEnds(points: CodePoints, ranges: Range[]): Range[] {
  const joined: Range[] = [];
  for (const { start, end } of ranges) {
    const last = joined.at(-1);
    if (last && /^[\r\n]+$/.test(points.slice(last.end, start))) last.end = end;
    else joined.push({ start, end });
  }
  return joined;
}
