/** How the training notes were marked, as far as the extractor must know it to look in the right places. */
import { z } from 'zod';
import { indexRanges } from '../../../text/ranges.ts';
import { lengthOf } from '../../concepts/passages.ts';
import type { Cuts } from './cuts.ts';
import { sentenceOf, type Lesson } from './passages.ts';
import { learnSingles, singleSchema } from './roles.ts';

export const habitsFile = z.object({
  version: z.literal(1),
  prefixes: z.array(z.string()),
  suffixes: z.array(z.string()),
  /** The most words in a span. */
  widest: z.int().min(1).max(256),
  /** Tokens to read again before each passage, for the links that cross from one to the next. */
  reach: z.int().min(0),
  /** The types whose spans overlap others of the same type. */
  nesting: z.array(z.string()),
  singles: z.array(singleSchema),
});

export type Habits = Cuts & Omit<z.output<typeof habitsFile>, keyof Cuts>;

const WIDEST = { least: 6, most: 32, covering: 0.995 };
/** What is rarer than this is taken for a slip. */
const RARE = 0.03;

export function learnHabits(lessons: readonly Lesson[], cuts: Cuts): Habits {
  const spans = lessons.flatMap((lesson) => lesson.spans);
  const width = quantile(spans.map(lengthOf), WIDEST.covering);
  const crossings = lessons.flatMap(({ note, spans: own, relations }) =>
    relations.map(({ from, to }) => {
      const [first, last] = [own[from].start, own[to].start].sort((a, b) => a - b);
      const sentence = sentenceOf(note, last);
      if (sentenceOf(note, first) === sentence) return 0;
      return note.tokenStarts[note.sentenceEnds[sentence - 1]] - note.tokenStarts[first];
    }),
  );
  const nested = lessons.flatMap(({ spans: own }) => {
    const touching = indexRanges(own, (span) => span);
    return own.filter((a) => touching(a).some((b) => a !== b && a.label === b.label));
  });
  const countOf = (among: typeof spans, type: string): number =>
    among.filter(({ label }) => label === type).length;
  const nesting = [...new Set(nested.map(({ label }) => label))].filter(
    (type) => countOf(nested, type) > Math.max(2, 3 * RARE * countOf(spans, type)),
  );
  return {
    version: 1,
    ...cuts,
    widest: Math.min(WIDEST.most, Math.max(WIDEST.least, width)),
    reach: quantile(crossings, 1 - RARE),
    nesting: nesting.sort(),
    singles: learnSingles(lessons),
  };
}

function quantile(values: number[], share: number): number {
  return values.sort((a, b) => a - b).at(Math.floor(share * values.length)) ?? 0;
}
