/** Annotations in Bedside's own JSON Lines, where they are fields beside `id` and `text`. */
import { z } from 'zod';
import { assemble, assembleQuestions, defined, type Draft } from './draft.ts';
import { checkEach, name, offset, optional } from './shapes.ts';
import type { Annotations, Details, Report } from './types.ts';

export const ANNOTATION_FIELDS = [
  'spans',
  'relations',
  'events',
  'groups',
  'codeRelations',
  'questions',
] as const satisfies (keyof Annotations)[];

type Field = (typeof ANNOTATION_FIELDS)[number];

/** Not `z.record`, which drops a key named `__proto__`. */
const attributes = z
  .custom<object>((value) => typeof value === 'object' && !Array.isArray(value))
  .transform((value) => Object.entries(value ?? {}).filter(([, each]) => each !== false))
  .pipe(z.array(z.tuple([z.string(), z.union([z.literal(true), name])])))
  .transform((entries) => (entries.length > 0 ? Object.fromEntries(entries) : undefined));

const words = optional(z.string());
const position = optional(z.int());
const detailed = {
  label: name,
  attributes: optional(attributes),
  code: optional(name),
  term: words,
  comment: words,
};
const range = { start: offset, end: offset };
const target = { span: z.int(), event: position };
const fragment = z.union([
  z.object(range),
  z.tuple([offset, offset]).transform(([start, end]) => ({ start, end })),
]);

const SPAN = z.object({
  ...range,
  ...detailed,
  text: words,
  fragments: optional(z.array(fragment)),
});
const RELATION = z.object({
  ...detailed,
  from: z.int(),
  to: z.int(),
  fromEvent: position,
  toEvent: position,
  roles: optional(z.tuple([name, name])),
});
const EVENT = z.object({
  ...detailed,
  trigger: z.int(),
  arguments: optional(z.array(z.object({ role: name, ...target }))),
});
const GROUP = z.object({ label: name, members: z.array(z.object(target)) });
const CODE_RELATION = z.object({ from: name, to: name, label: name, comment: words });
const QUESTION = z.object({
  id: optional(name),
  text: name,
  answers: optional(z.array(z.object({ ...range, text: words }))),
});

/** `place` names the record in reports, as in "notes.jsonl, line 7". */
export function annotationsOfRecord(
  record: Partial<Record<Field, unknown>>,
  text: string,
  report: Report,
  place = 'the record',
): Annotations {
  const given = (field: Field): boolean => record[field] !== undefined && record[field] !== null;
  if (!ANNOTATION_FIELDS.some(given)) return {};
  const note = { text, place };
  const { spans, ...links } = assemble(note, draftOf(record, place, report), report);
  const annotations: Annotations = Array.isArray(record.spans) ? { spans, ...links } : {};

  const codeRelations = checkEach(
    CODE_RELATION,
    record.codeRelations,
    `${place}, code relation`,
    report,
  ).map(({ item: { comment, ...relation } }) => ({ ...relation, ...defined({ comment }) }));
  if (codeRelations.length > 0) annotations.codeRelations = codeRelations;

  const questions = checkEach(QUESTION, record.questions, `${place}, question`, report).map(
    ({ item: { id, text, answers }, index, place }) => ({
      id: id ?? String(index + 1),
      text,
      answers: answers?.map(({ start, end, text }) => ({
        place,
        ranges: [{ start, end }],
        quote: text,
      })),
    }),
  );
  if (given('questions')) annotations.questions = assembleQuestions(note, questions, report);
  return annotations;
}

export function annotationsToRecord(document: Annotations): Annotations {
  return defined(Object.fromEntries(ANNOTATION_FIELDS.map((field) => [field, document[field]])));
}

function draftOf(record: Partial<Record<Field, unknown>>, at: string, report: Report): Draft {
  const keyOf = (span: number, event?: number): string =>
    event === undefined ? `T${span}` : `E${event}`;
  return {
    spans: checkEach(SPAN, record.spans, `${at}, span`, report).map(({ item, index, place }) => ({
      key: keyOf(index),
      place,
      label: item.label,
      ranges: item.fragments?.length ? item.fragments : [{ start: item.start, end: item.end }],
      quote: item.text,
      details: detailsOf(item),
    })),
    events: checkEach(EVENT, record.events, `${at}, event`, report).map(
      ({ item, index, place }) => ({
        key: keyOf(item.trigger, index),
        place,
        label: item.label,
        trigger: keyOf(item.trigger),
        arguments: (item.arguments ?? []).map(({ role, span, event }) => ({
          role,
          key: keyOf(span, event),
        })),
        details: detailsOf(item),
      }),
    ),
    relations: checkEach(RELATION, record.relations, `${at}, relation`, report).map(
      ({ item, place }) => ({
        place,
        label: item.label,
        from: keyOf(item.from, item.fromEvent),
        to: keyOf(item.to, item.toEvent),
        roles: item.roles,
        details: detailsOf(item),
      }),
    ),
    groups: checkEach(GROUP, record.groups, `${at}, group`, report).map(({ item, place }) => ({
      place,
      label: item.label,
      members: item.members.map(({ span, event }) => keyOf(span, event)),
    })),
  };
}

function detailsOf({ attributes, code, term, comment }: Details): Details {
  return defined({ attributes, code, term, comment });
}
