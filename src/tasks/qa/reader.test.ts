import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import { CodePoints } from '../../data/annotations/offsets.ts';
import { UserError } from '../../errors.ts';
import { headedCheckpoint } from '../../model/heads/testing/headed.ts';
import { Random } from '../../random.ts';
import { openCpu } from '../../tensor/cpu/open.ts';
import { evaluate } from '../../tensor/testing/compare.ts';
import { unicodeText } from '../../text/testing/unicode-text.ts';
import { runLoop } from '../../train/loop.ts';
import { trainingOptions } from '../../train/options.ts';
import { createAdapter, disposeAdapter } from '../adapters.ts';
import { chooseAnswer, merged, wholeWords } from './decode.ts';
import { lessonsOf } from './examples.ts';
import expected from './fixtures/transformers.json';
import { openAnswerHead } from './head.ts';
import { matchOf } from './match.ts';
import { overlapping, passageOf, roomBeside } from './passages.ts';
import { readAnswers } from './reader.ts';
import { answerLosses, answerTuning } from './tuning.ts';

const { text, reading } = expected;
const points = new CodePoints(text);
const seeded = { seed: 1, numRuns: 60 };

function rangeOf(quote: string) {
  const start = [...text.slice(0, text.indexOf(quote))].length;
  return { start, end: start + quote.length };
}

async function readerOf(name: string, given = {}) {
  const checkpoint = await headedCheckpoint(name);
  const options = trainingOptions.parse({ method: 'head', ...given });
  const encoder = { checkpoint, adapter: await createAdapter(checkpoint, options) };
  const head = await openAnswerHead(checkpoint);
  onTestFinished(() => {
    head.dispose();
    disposeAdapter(encoder.adapter);
  });
  return { ...reading, encoder, head, options, tokenizer: checkpoint.tokenizer };
}

beforeAll(async () => (await openCpu(testHost, { threads: 1 })).close);

test.each(expected.cases)("$case gives Transformers' windows, spans and losses", async (each) => {
  const reader = await readerOf(each.case);
  const before = tf.memory().numTensors;
  const note = reader.tokenizer.encode(text);
  const found = await readAnswers(
    reader,
    each.asked.map(({ question }) => ({ question, text })),
  );
  for (const [i, { question, windows }] of each.asked.entries()) {
    const asked = reader.tokenizer.encode(question).ids;
    const passages = overlapping(note.ids.length, roomBeside(reader, asked), reader.overlap).map(
      (range) => passageOf(reader.encoder, asked, note.ids, range),
    );
    expect(passages.length).toBeGreaterThan(1);
    expect(passages.map(({ tokens }) => [...tokens.ids])).toEqual(windows.map(({ ids }) => ids));

    const spans = windows.map((window) => {
      const offsets = Int32Array.of(window.start, window.end);
      const { start, end } = wholeWords(points, offsets, { start: 0, end: 1 });
      return { ...window, start, end, text: points.slice(start, end) };
    });
    expect(found[i]).toEqual(
      merged(spans.filter((span) => span.text)).map((span) => ({
        start: span.start,
        end: span.end,
        text: span.text,
        score: expect.closeTo(span.score, 4),
        strength: expect.closeTo(span.strength, 3),
        margin: expect.closeTo(span.margin, 3),
      })),
    );

    const examples = passages.flatMap((passage) => [
      { passage },
      { passage, answer: { start: 2, end: 4 } },
    ]);
    expect([...(await evaluate(() => answerLosses(reader, examples))).values]).toEqual(
      windows.flatMap(({ losses }) => losses.map((loss) => expect.closeTo(loss, 3))),
    );
  }
  expect(tf.memory().numTensors).toBe(before);
});

test.each(expected.scores)('"$given" scores as in SQuAD against $right', (each) => {
  expect(matchOf(each.given, each.right)).toEqual({ exactMatch: each.exactMatch, f1: each.f1 });
});

test('passages cover every token, whatever the overlap', () => {
  fc.assert(
    fc.property(fc.nat(300), fc.integer({ min: 1, max: 50 }), fc.nat(80), (length, room, most) => {
      let covered = 0;
      for (const { start, end } of overlapping(length, room, most)) {
        expect(start).toBeLessThanOrEqual(covered);
        expect(end).toBeGreaterThan(covered);
        expect(end - start).toBeLessThanOrEqual(room);
        covered = end;
      }
      expect(covered).toBe(length);
    }),
    seeded,
  );
});

test.each([
  ['the oestrogen level', [6, 9], 'oestrogen'],
  ['😀 HER2-positive', [3, 4], 'HER2'],
  ['a cafe\u0301 b', [2, 5], 'cafe\u0301'],
  ['x  knee\n', [1, 8], 'knee'],
  ['胸部疼痛', [1, 2], '部'],
  ['ab'.repeat(100), [100, 102], 'ab'],
])('an answer is whole words, in case %#', (text, offsets, answer) => {
  const own = new CodePoints(text);
  const { start, end } = wholeWords(own, Int32Array.from(offsets), { start: 0, end: 1 });
  expect(own.slice(start, end)).toBe(answer);
});

test.each(['bert-answer', 'roberta-answer'])('%s points at the original text', async (name) => {
  const reader = { ...(await readerOf(name)), window: 24 };
  await fc.assert(
    fc.asyncProperty(unicodeText(['knee', 'chest pain']), async (text) => {
      const [found] = await readAnswers(reader, [{ question: 'Where?', text }]);
      for (const each of found) {
        expect(each.text).toBe([...text].slice(each.start, each.end).join(''));
        expect(each.score).toBeGreaterThan(0);
        expect(each.score).toBeLessThanOrEqual(1);
      }
      if (text.includes('knee') && name === 'bert-answer') expect(found).not.toEqual([]);
    }),
    seeded,
  );
});

test('a long question widens the window, and one that leaves no room is refused', async () => {
  const reader = { ...(await readerOf('bert-answer', { method: 'prefix' })), window: 32 };
  const ask = (words: number) => readAnswers(reader, [{ question: '? '.repeat(words), text }]);
  expect((await ask(50))[0].length).toBeGreaterThan(1);
  await expect(ask(70)).rejects.toThrow(UserError);
});

test('"no answer" does not depend on how many passages say nothing', () => {
  const candidate = (strength: number, margin: number) =>
    ({ start: strength, end: 20, text: 'x', score: 0.5, strength, margin }) as const;
  const silent = Array.from({ length: 500 }, () => candidate(9, -1));
  const rule = { rankBy: 'strength', leastMargin: 0 } as const;
  const found = [candidate(3, 1), candidate(2, 4)];
  expect(chooseAnswer(silent, rule)).toBeNull();
  expect(chooseAnswer([...silent, ...found], rule)?.start).toBe(3);
  expect(chooseAnswer([...silent, ...found], { ...rule, rankBy: 'margin' })?.start).toBe(2);
  expect(chooseAnswer(silent, { ...rule, leastMargin: null })?.start).toBe(9);
});

test('training draws passages around an answer, and others that do not touch it', async () => {
  const reader = { ...(await readerOf('bert-answer')), window: 32, overlap: 4 };
  const { offsets } = reader.tokenizer.encode(text);
  const answer = rangeOf('blurred vision');
  const { draws } = lessonsOf(reader, [{ question: 'What?', text, answers: [answer] }], 2);
  const random = new Random(0);
  const examples = Array.from({ length: 20 }, () => draws.map((draw) => draw(random))).flat();
  expect(examples.filter((each) => each.answer)).toHaveLength(20);
  expect(examples).toHaveLength(60);
  for (const { passage, answer: own } of examples) {
    const { start, end } = own ?? { start: 0, end: passage.end - passage.start };
    const [from, to] = [
      offsets[2 * (passage.start + start)],
      offsets[2 * (passage.start + end) - 1],
    ];
    if (own) expect({ start: from, end: to }).toEqual(answer);
    else expect(to <= answer.start || from >= answer.end).toBe(true);
  }
  expect(new Set(examples.map((each) => each.answer?.start)).size).toBeGreaterThan(4);
});

test.each(['lora', 'prompt'])(
  '%s learns where the answer is, and that there is none',
  async (method) => {
    const reader = await readerOf('bert-answer', {
      method,
      learningRate: 0.03,
      batchSize: 2,
      promptLength: 4,
    });
    const asks = [
      { question: 'Where?', text: 'pain in left knee today', answers: [{ start: 8, end: 17 }] },
      { question: 'Where?', text: 'no fever or cough', answers: [] },
    ];
    const tuning = answerTuning(reader, asks, { ...reader.options, negatives: 1 });
    await runLoop(tuning, { steps: 80, seed: 0 }, { afterStep: async () => false });
    const found = await readAnswers({ ...reader, answerTokens: 20 }, asks);
    expect(found.map((each) => chooseAnswer(each, { rankBy: 'margin', leastMargin: 0 }))).toEqual([
      expect.objectContaining({ text: 'left knee' }),
      null,
    ]);
  },
);
