/** What marked answers teach: the reader where an answer is, and a classifier what it means. */
import { CodePoints } from '../../data/annotations/offsets.ts';
import type { Document } from '../../data/document.ts';
import { touch } from '../../text/ranges.ts';
import type { Answered } from '../qa/examples.ts';
import { spelt, wordingOf, type Answer } from './answers.ts';
import type { Example } from './examples.ts';
import { labelIndex, marksOf, type Truth } from './labels.ts';
import { cutPassages } from './text/passages.ts';
import type { Tagger } from './text/pieces.ts';
import { wordsOf } from './text/words.ts';

/** The passages that hold a mark, as the reader sees them, and how many marks are in none. */
export function markedPassages(
  tagger: Tagger,
  document: Document,
): { asks: Answered[]; missed: number } {
  const marks = marksOf(tagger, document);
  const passages = marks.length > 0 ? cutPassages(tagger, wordsOf(document.text)) : [];
  const asks = marks.flatMap((mark) => {
    const passage = passages.find(({ parts }) => parts.some((part) => touch(part, mark)));
    if (!passage) return [];
    const { text, ranges } = spelt(passage);
    const inside = ranges.filter((_, i) => touch(passage.parts[i], mark));
    const answer = { start: inside[0].start, end: inside[inside.length - 1].end };
    return { question: tagger.feature.question, text, answers: [answer] };
  });
  return { asks, missed: marks.length - asks.length };
}

/**
 * A mark's own words, and the reader's where they overlap it.
 * @param truth The report's class, which its one mark has if the mark names none
 */
export function markedExamples(
  tagger: Tagger,
  document: Document,
  truth: Truth | undefined,
  answers: readonly Answer[],
): Example[] {
  const marks = marksOf(tagger, document);
  return marks.flatMap((mark) => {
    const label = labelIndex(
      tagger.feature,
      mark.value ?? (marks.length === 1 ? truth : undefined),
    );
    const pieces = tagger.tag(wordsOf(new CodePoints(document.text).slice(mark.start, mark.end)));
    const read = answers.filter((answer) => touch(answer, mark));
    // A denied wording means something other than its mark's class, and the pack's own are settled.
    const isSettled = read.some(
      ({ stated, isKnown }) => isKnown || ('phrase' in stated && stated.denied),
    );
    if (label === undefined || isSettled) return [];
    const texts = read.flatMap(({ stated }) => ('phrase' in stated ? stated.phrase : []));
    return [wordingOf(pieces), ...texts].filter(Boolean).map((text) => ({ text, label }));
  });
}
