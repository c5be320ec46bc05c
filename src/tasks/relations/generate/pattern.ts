/** What answers look like, as the training notes show it. It is saved, and holds no note text. */
import { z } from 'zod';
import { UserError } from '../../../errors.ts';
import { cutPassages, lengthOf, type Note, type Passage } from '../../concepts/passages.ts';
import type { Cuts } from '../extract/cuts.ts';
import { habitsFile } from '../extract/habits.ts';
import type { Schema } from '../schema.ts';
import type { Graph } from '../types.ts';
import { answersOf, type Clause } from './answer.ts';

const some = z.int().min(1);

export const patternFile = z.object({
  version: z.literal(1),
  cuts: habitsFile.pick({ prefixes: true, suffixes: true }),
  /** In tokens. Sentences are joined up to `aim`, and one longer than `size` is cut. */
  passages: z.object({ size: some, aim: z.int().min(0) }),
  marks: z
    .array(
      z.object({
        link: z.string().optional(),
        type: z.string(),
        attributes: z.record(z.string(), z.union([z.string(), z.literal(true)])).optional(),
      }),
    )
    .refine((marks) => marks.some(({ link }) => link === undefined)),
  /** The most words of a span, arguments of a head, and heads that start at one word. */
  most: z.object({ words: some, arguments: z.int().min(0), heads: some }),
});

export type Pattern = Omit<z.output<typeof patternFile>, 'cuts'> & { readonly cuts: Cuts };

export interface Marked {
  readonly note: Note;
  readonly graph: Graph;
}

export interface Answered {
  readonly passage: Passage;
  readonly answer: readonly Clause[];
}

/** Short passages are easier to answer and cheaper to score, so they grow only to hold the links. */
const AIMS = [0, 32, 64, 128];
/** Of the links that whole windows would hold. */
const LINKS_HELD = 0.95;
/** New notes may have longer spans and fuller events than any in training. */
const SLACK = 2;

export function passagesOf(note: Note, { size, aim }: Pattern['passages']): Passage[] {
  return [...cutPassages(note, size, () => aim)];
}

export function countLinks(answered: readonly Answered[]): number {
  return answered.flatMap(({ answer }) => answer).reduce((sum, { length }) => sum + length - 1, 0);
}

/** @param size The most tokens of a passage. */
export function learnPattern(
  notes: readonly Marked[],
  schema: Schema,
  { cuts, size }: { cuts: Cuts; size: number },
): { pattern: Pattern; answered: Answered[] } {
  const answeredAt = (aim: number): Answered[] =>
    notes.flatMap(({ note, graph }) => {
      const passages = passagesOf(note, { size, aim });
      return answersOf(graph, passages, schema).map((answer, i) => ({
        passage: passages[i],
        answer,
      }));
    });
  const needed = LINKS_HELD * countLinks(answeredAt(size));
  const aim = AIMS.find((each) => each < size && countLinks(answeredAt(each)) >= needed) ?? size;
  const answered = answeredAt(aim);

  const clauses = answered.flatMap(({ answer }) => answer);
  if (clauses.length === 0) {
    throw new UserError('No marked span fits within a passage; choose a larger window.');
  }
  const entries = clauses.flat();
  const marks = new Map(entries.map(({ mark }) => [JSON.stringify(mark), mark]));
  const stacked = answered.flatMap(({ answer }) =>
    answer.map(([head]) => answer.filter(([other]) => other.start === head.start).length),
  );
  const pattern: Pattern = {
    version: 1,
    cuts,
    passages: { size, aim },
    marks: [...marks].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, mark]) => mark),
    most: {
      words: SLACK * greatest(entries.map(lengthOf)),
      arguments: SLACK * greatest(clauses.map(({ length }) => length - 1)),
      heads: greatest(stacked),
    },
  };
  return { pattern, answered };
}

function greatest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, value));
}
