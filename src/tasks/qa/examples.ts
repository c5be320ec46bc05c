/** The passages that training draws: one around an answer for each question, and a few with none. */
import type { Range } from '../../data/annotations/types.ts';
import type { Random } from '../../random.ts';
import { countWhile } from '../../text/code-points.ts';
import { indexRanges } from '../../text/ranges.ts';
import type { Encoding } from '../../text/tokenizer.ts';
import { overlapping, passageOf, roomBeside, type Passage, type Reader } from './passages.ts';
import type { Ask } from './reader.ts';

export interface Answered extends Ask {
  /** In code points. Each is right, and with none the note has no answer. */
  readonly answers: readonly Range[];
}

export interface Example {
  readonly passage: Passage;
  /** Counted from the passage's first token. Absent if it holds no answer. */
  readonly answer?: Range;
}

export interface Lessons {
  /** Each is used once in an epoch, and draws a new passage every time. */
  readonly draws: readonly ((random: Random) => Example)[];
  /** The tokens of an epoch, roughly. */
  readonly tokens: number;
  /** Of each answer, in tokens. */
  readonly answerLengths: readonly number[];
}

/** A negative passage is the one of this many that shares the most tokens with the question. */
const CONTENDERS = 4;

/** @param negatives Passages with no answer, for each question that has so many. */
export function lessonsOf(reader: Reader, asks: readonly Answered[], negatives: number): Lessons {
  const { encoder, overlap } = reader;
  const { tokenizer } = encoder.checkpoint;
  const notes = new Map<string, Encoding>();
  const answerLengths: number[] = [];
  let tokens = 0;
  const draws = asks.flatMap((ask) => {
    const note = notes.get(ask.text) ?? tokenizer.encode(ask.text);
    notes.set(ask.text, note);
    const { ids } = note;
    const question = tokenizer.encode(ask.question.trim()).ids;
    const room = Math.min(roomBeside(reader, question), ids.length);
    const answers = ask.answers
      .map((range) => tokensOf(note, range))
      .filter(({ start, end }) => start < end);
    for (const { start, end } of answers) answerLengths.push(end - start);
    const answersIn = indexRanges(answers, (answer) => answer);
    const empty = overlapping(ids.length, room, overlap).filter(
      (range) => answersIn(range).length === 0,
    );

    const positive = (random: Random): Example => {
      const answer = answers[random.below(answers.length)];
      const end = Math.min(answer.end, answer.start + room);
      const [earliest, latest] = [
        Math.max(0, end - room),
        Math.min(answer.start, ids.length - room),
      ];
      const start = earliest + random.below(latest - earliest + 1);
      return {
        passage: passageOf(encoder, question, ids, { start, end: start + room }),
        answer: { start: answer.start - start, end: end - start },
      };
    };
    const negative = (random: Random): Example => {
      const [{ range }] = Array.from({ length: CONTENDERS }, () => {
        const range = empty[random.below(empty.length)];
        const present = new Set(ids.subarray(range.start, range.end));
        return { range, shared: question.filter((id) => present.has(id)).length };
      }).sort((a, b) => b.shared - a.shared);
      return { passage: passageOf(encoder, question, ids, range) };
    };

    const wanted = answers.length > 0 ? negatives : 1 + negatives;
    const own = [
      ...(answers.length > 0 ? [positive] : []),
      ...empty.slice(0, wanted).map(() => negative),
    ];
    tokens += own.length * (room + question.length);
    return own;
  });
  return { draws, tokens, answerLengths };
}

/** The tokens that a range of characters touches. */
export function tokensOf({ ids, offsets }: Encoding, { start, end }: Range): Range {
  return {
    start: countWhile(ids.length, (token) => offsets[2 * token + 1] <= start),
    end: countWhile(ids.length, (token) => offsets[2 * token] < end),
  };
}
