/** Reads SQuAD 1 and 2, where each paragraph is a document, and the flat form of a question a line. */
import { z } from 'zod';
import type { Document } from '../document.ts';
import type { DataFile } from '../table.ts';
import { assembleQuestions, hasText, type QuestionDraft } from './draft.ts';
import type { Context, Format } from './format.ts';
import { isJson, readRecords } from './json.ts';
import { countCodePoints } from './offsets.ts';
import { check, checkEach, name, offset, optional } from './shapes.ts';
import type { Report } from './types.ts';

const SIGNS = [
  /"paragraphs"\s*:\s*\[\s*\{\s*"(context|qas)"/,
  /"qas"\s*:\s*\[/,
  /"answer_start"\s*:\s*\[/,
];

export const SQUAD: Format = {
  format: 'squad',
  recognises: (head) => isJson(head) && SIGNS.some((sign) => sign.test(head)),
  read,
};

const ARTICLE = z.object({ paragraphs: z.array(z.unknown()) });
const PARAGRAPH = z.object({ context: z.string(), qas: z.unknown().optional() });
const ANSWERS = z.union([
  z.array(z.object({ text: z.string(), answer_start: offset })),
  z
    .object({ text: z.array(z.string()), answer_start: z.array(offset) })
    .refine((lists) => lists.text.length === lists.answer_start.length)
    .transform((lists) =>
      lists.text.map((text, i) => ({ text, answer_start: lists.answer_start[i] })),
    ),
]);
const QUESTION = z.object({
  id: optional(name),
  question: name,
  answers: optional(ANSWERS),
  is_impossible: optional(z.boolean()),
});

async function* read(file: DataFile, context: Context): AsyncGenerator<Document> {
  const { report, nextId } = context;
  for await (const { record, place } of readRecords(file, context)) {
    if ('context' in record) {
      const id = nextId();
      yield* paragraph({ context: record.context, qas: [record] }, id, place, report);
      continue;
    }
    for (const [i, each] of check(ARTICLE, record, place, report)?.paragraphs.entries() ?? []) {
      yield* paragraph(each, nextId(), `${place}, paragraph ${i + 1}`, report);
    }
  }
}

function* paragraph(
  value: unknown,
  id: string,
  place: string,
  report: Report,
): Generator<Document> {
  const found = check(PARAGRAPH, value, place, report);
  if (!found || !hasText(found.context, place, report)) return;
  const drafts = checkEach(QUESTION, found.qas, `${place}, question`, report).map(
    ({ item, index, place }): QuestionDraft => {
      const answers = (item.is_impossible ? [] : item.answers)?.map(({ text, answer_start }) => ({
        place,
        ranges: [{ start: answer_start, end: answer_start + countCodePoints(text) }],
        quote: text,
        startOnly: true,
      }));
      return { id: item.id ?? `${id}-${index + 1}`, text: item.question, answers };
    },
  );
  const text = found.context;
  yield { id, text, questions: assembleQuestions({ text, place }, drafts, report) };
}
