/** A model that answers questions: a reader, or the baseline, with the questions that it knows. */
import type { Document } from '../../data/document.ts';
import { UserError } from '../../errors.ts';
import { toUnitLength } from '../../model/embeddings.ts';
import { characters, type Job } from '../job.ts';
import type { Predictor, Scored } from '../task.ts';
import type { ModelFiles } from '../types.ts';
import { overlapReader } from './baseline.ts';
import { chooseAnswer } from './decode.ts';
import { passageLogits, passageOf, roomBeside } from './passages.ts';
import { markedIn, questionsFor, spanQuestions, spanTypes } from './questions.ts';
import { readAnswers, type Ask, type Reader } from './reader.ts';
import { saveParts, type Settings } from './saved-parts.ts';
import { grade, scoreAnswers, type Graded } from './scores.ts';
import type { Answer, Asked, MarkedReply, QaPrediction, QaReading, QaTypes } from './types.ts';

/** Saved models hold their signatures, so these must not change. */
const CHECK = { question: 'What is swollen?', window: 64 };

export class Answerer implements Predictor<QaTypes> {
  /**
   * @param reader Absent for the baseline
   * @param typed Asked of every note, in place of any other questions
   */
  constructor(
    private readonly settings: Settings,
    private readonly reader: Reader | undefined,
    private readonly typed: readonly Asked[] = [],
  ) {}

  async predict(documents: readonly Document[], job: Job): Promise<QaPrediction[]> {
    const asked = documents.map((document) =>
      this.typed.length > 0 ? this.typed : questionsFor(document, this.settings.questions),
    );
    const asks = documents.flatMap(({ text }, i) =>
      asked[i].map(({ question }) => ({ question, text })),
    );
    const found = await this.answer(asks, job);
    let next = 0;
    return documents.map(({ id }, i) => ({
      id,
      answers: asked[i].map((own) => ({ ...own, answer: found[next++] })),
    }));
  }

  async evaluate(documents: readonly Document[], job: Job): Promise<Scored<QaTypes>> {
    if (this.typed.length > 0) {
      throw new UserError(
        'A typed question has no marked answers to be scored on; leave out --question, or use --span-question.',
      );
    }
    const known = this.settings.questions.filter(({ label }) => label !== undefined);
    const marked = markedIn(
      documents,
      known.length > 0 ? known : spanQuestions(spanTypes(documents)),
    );
    if (marked.length === 0) {
      throw new UserError(
        'There are no answers to score on; choose a SQuAD file, or notes with marked spans.',
      );
    }
    const graded = grade(marked, await this.answer(marked, job));
    const baseline = this.reader ? grade(marked, await this.byOverlap(marked, job, 0)) : graded;
    return {
      scores: { model: scoreAnswers(graded), baseline: scoreAnswers(baseline) },
      readings: readingsOf(graded),
    };
  }

  async signature(text: string): Promise<number[]> {
    if (!this.reader) return [];
    const reader = { ...this.reader, window: CHECK.window };
    const { tokenizer } = reader.encoder.checkpoint;
    const [question, note] = [CHECK.question, text].map((each) => tokenizer.encode(each).ids);
    const end = Math.min(note.length, roomBeside(reader, question));
    const logits = passageLogits(reader, [
      passageOf(reader.encoder, question, note, { start: 0, end }),
    ]);
    return [...toUnitLength(await logits.data<'float32'>().finally(() => logits.dispose()))];
  }

  save(): Promise<ModelFiles> {
    return saveParts(this.settings, this.reader?.head);
  }

  dispose(): void {
    this.reader?.head.dispose();
  }

  private async answer(asks: readonly Ask[], job: Job): Promise<(Answer | null)[]> {
    const { rankBy, leastMargin, mayAbstain, minScore } = this.settings;
    const rule = { rankBy, leastMargin: mayAbstain ? leastMargin : null };
    job.expect(characters(asks));
    const answers = this.reader
      ? (await readAnswers(this.reader, asks, job.advance)).map((own) => chooseAnswer(own, rule))
      : await this.byOverlap(asks, job, 1);
    return answers.map((answer) => (answer && answer.score >= minScore ? answer : null));
  }

  /** @param cost The work of a character. */
  private async byOverlap(
    asks: readonly Ask[],
    job: Job,
    cost: number,
  ): Promise<(Answer | null)[]> {
    const answers: (Answer | null)[] = [];
    let note: { text: string; answer: ReturnType<typeof overlapReader> } | undefined;
    for (const { question, text } of asks) {
      if (note?.text !== text) note = { text, answer: overlapReader(text) };
      answers.push(note.answer(question));
      await job.advance(cost * text.length);
    }
    return answers;
  }
}

function readingsOf(graded: readonly Graded[]): QaReading[] {
  const replies = new Map<Document, MarkedReply[]>();
  for (const { document, id, label, question, answer, answers, exactMatch, f1 } of graded) {
    const reply = { id, label, question, answer, right: answers, exactMatch, f1 };
    if (!replies.get(document)?.push(reply)) replies.set(document, [reply]);
  }
  return Array.from(replies, ([{ id }, answers]) => ({ id, answers }));
}
