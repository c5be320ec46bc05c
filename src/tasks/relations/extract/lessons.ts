/** The training notes, with their spans on words. */
import type { Document } from '../../../data/document.ts';
import type { Tokenizer } from '../../../text/tokenizer.ts';
import { lengthOf, type Note } from '../../concepts/passages.ts';
import { wordsIn } from '../../concepts/words.ts';
import { graphOf } from '../graph.ts';
import { readCut, type Cuts } from './cuts.ts';
import { sentenceOf, type Lesson } from './passages.ts';

/** A span takes in every word that it touches, and one that touches none is left out. */
export function lessonOf(tokenizer: Tokenizer, document: Document, cuts: Cuts): Lesson {
  const note = readCut(tokenizer, document.text, cuts);
  const { spans, relations } = graphOf(document);
  const all = spans.map((span) => ({ ...span, ...wordsIn(note, span) }));
  const kept = [...all.keys()].filter((at) => lengthOf(all[at]) > 0);
  const places = new Map(kept.map((at, place) => [at, place]));
  return {
    note,
    spans: kept.map((at) => all[at]),
    relations: relations.flatMap(({ label, ...ends }) => {
      const [from, to] = [places.get(ends.from), places.get(ends.to)];
      return from === undefined || to === undefined ? [] : [{ from, to, label }];
    }),
  };
}

/**
 * A selection made with a mouse often takes in the comma or full stop after it. Where most spans of
 * a type stop short of such a mark, the rest are made to, so that the model is not torn between the two.
 */
export function withoutStrayMarks(lessons: readonly Lesson[]): Lesson[] {
  const leads = new Map<string, number>();
  for (const { note, spans } of lessons) {
    for (const { end, label } of spans) {
      const vote = Number(isStop(note, end)) - Number(isStop(note, end - 1));
      leads.set(label, (leads.get(label) ?? 0) + vote);
    }
  }
  return lessons.map((lesson) => ({
    ...lesson,
    spans: lesson.spans.map((span) =>
      lengthOf(span) > 1 && isStop(lesson.note, span.end - 1) && (leads.get(span.label) ?? 0) > 0
        ? { ...span, end: span.end - 1 }
        : span,
    ),
  }));
}

/** The full stop of an abbreviation is not one. */
function isStop(note: Note, word: number): boolean {
  const mark = note.written.at(word) ?? '';
  return mark === '.'
    ? note.sentenceEnds[sentenceOf(note, word)] === word + 1
    : /^[,;:]$/.test(mark);
}
