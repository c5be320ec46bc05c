/** Which questions a note is asked, and which answers are marked in it. Safe to import without TensorFlow.js. */
import type { Range } from '../../data/annotations/types.ts';
import type { Document } from '../../data/document.ts';
import { UserError } from '../../errors.ts';
import type { Asked } from './types.ts';

export interface Marked extends Asked {
  readonly document: Document;
  readonly text: string;
  readonly answers: readonly Range[];
}

const QUESTION_COLUMN = /^\s*questions?\s*$/i;

export function hasMarks({ questions, spans }: Document): boolean {
  return spans !== undefined || (questions ?? []).some(({ answers }) => answers);
}

export function spanTypes(documents: readonly Document[]): string[] {
  return [
    ...new Set(documents.flatMap(({ spans = [] }) => spans.map(({ label }) => label))),
  ].sort();
}

export function usualQuestion(type: string): string {
  return `What is the ${type.replaceAll('_', ' ')}?`;
}

/** One for each type, and for any other that `worded` names. */
export function spanQuestions(
  types: readonly string[],
  worded: Readonly<Record<string, string>> = {},
): Asked[] {
  return [...new Set([...types, ...Object.keys(worded)])].map((label) => ({
    label,
    question: Object.hasOwn(worded, label) ? worded[label] : usualQuestion(label),
  }));
}

/** A note's own questions that have answers or, failing those, one for each type of span in `known`. */
export function markedIn(documents: readonly Document[], known: readonly Asked[]): Marked[] {
  return documents.flatMap((document): Marked[] => {
    const { text, questions = [], spans } = document;
    const own = questions.flatMap(({ id, text: question, answers }) =>
      answers ? [{ document, text, id, question, answers }] : [],
    );
    if (own.length > 0 || !spans) return own;
    return known
      .filter(({ label }) => label !== undefined)
      .map((asked) => {
        const found = spans.filter(({ label }) => label === asked.label);
        return {
          document,
          text,
          ...asked,
          answers: found.map(({ start, end }) => ({ start, end })),
        };
      });
  });
}

/** The questions that come with a note, in its annotations or in a column, or else those `known`. */
export function questionsFor(document: Document, known: readonly Asked[]): readonly Asked[] {
  const { id: note, questions, metadata = {} } = document;
  if (questions?.length) return questions.map(({ id, text }) => ({ id, question: text }));
  const cell = Object.entries(metadata).find(([column]) => QUESTION_COLUMN.test(column));
  if (cell) return [{ question: cell[1] }];
  // A SQuAD file may have a paragraph about which nothing is asked.
  if (known.length > 0 || questions) return known;
  throw new UserError(
    `The note with the id "${note}" comes with no question; type one (--question on the command line), or fill in its cell in a column named question.`,
  );
}
