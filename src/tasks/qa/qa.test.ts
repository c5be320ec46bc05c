import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import { UserError } from '../../errors.ts';
import { headedSource } from '../../model/heads/testing/headed.ts';
import { Random } from '../../random.ts';
import { unzipModel, zipModel } from '../archive.ts';
import { Engine } from '../engine.ts';
import { fitMargin } from './abstain.ts';
import { overlapReader } from './baseline.ts';
import { excerpts } from './budget.ts';
import { qa } from './description.ts';
import expected from './fixtures/transformers.json';
import { qaOptions } from './options.ts';
import { planQa } from './plan.ts';
import { markedIn } from './questions.ts';
import { grade, scoreAnswers } from './scores.ts';
import { asQuestions, sitedNotes } from './testing/notes.ts';

const notes = sitedNotes(18);
let engine: Engine;

beforeAll(async () => {
  const host = { ...testHost, checkpoint: (name: string) => headedSource(name) };
  engine = await Engine.open(host, { device: 'cpu', threads: 1 });
  return () => engine.close();
});

const train = (documents, options = {}) =>
  engine.train('qa', documents, { model: 'bert-answer', epochs: 1, ...options });

async function load({ files }, changes = {}) {
  const model = await engine.load(unzipModel(zipModel(files), 'model.zip'), undefined, changes);
  onTestFinished(() => model.dispose());
  return model.as('qa');
}

async function asked(model, document) {
  return (await model.predict([{ id: 'a', text: 'pain in chest', ...document }]))[0].answers;
}

test('learns from spans, to answer and to abstain, and saves no note', async () => {
  const spanQuestion = { site: 'Where?' };
  const run = await train(notes, { spanQuestion, epochs: 40, learningRate: 0.02, holdout: 0 });
  const model = await load(run);
  const scores = await model.evaluate(notes);
  expect(scores).toMatchObject({
    task: 'qa',
    n: 18,
    answerable: { n: 12 },
    unanswerable: { f1: 1 },
  });
  expect(scores.exactMatch).toBeGreaterThan(0.8);
  expect(scores.perLabel).toEqual({ site: expect.objectContaining({ n: 18, f1: scores.f1 }) });
  expect(scores.baseline.exactMatch).toBeCloseTo(1 / 3);

  const [silent] = await asked(model, notes[2]);
  expect(silent).toEqual({ label: 'site', question: 'Where?', answer: null });
  const [forced] = await asked(await load(run, { abstain: 'never' }), notes[2]);
  expect(forced.answer).not.toBeNull();
  for (const bytes of Object.values(run.files)) {
    expect(new TextDecoder().decode(bytes)).not.toMatch(/knee 7|pain in|no cough/);
  }
});

test.each(['lora', 'ia3', 'prompt', 'p-tuning', 'prefix', 'full', 'head', 'baseline'])(
  '%s trains from questions, and scores the same once saved',
  async (method) => {
    const documents = asQuestions(notes, 'Is Okafor in pain?');
    const { summary, findings, files } = await train(documents, {
      method,
      promptLength: 3,
      shots: 6,
      holdout: 0.3,
    });
    expect(summary.report.counts).toEqual({ train: 6, validation: 0, test: 5 });
    expect(summary.report.losses.length > 0).toBe(method !== 'baseline');
    const tested = documents.filter(({ id }) => findings.test.some((each) => each.id === id));
    const { scores, readings } = await (await load({ files })).score(tested);
    expect(scores).toEqual(summary.report.scores);
    expect(readings).toEqual(findings.test);
    for (const bytes of Object.values(files))
      expect(new TextDecoder().decode(bytes)).not.toContain('Okafor');
  },
);

test('a base with no head can be trained, with validation, and frees its tensors', async () => {
  const options = { model: 'bert-language', method: 'head', batchSize: 4 };
  const scores = [];
  const onProgress = ({ score }) => score && scores.push(score.value);
  await train(notes, options);
  const before = tf.memory().numTensors;
  const run = await engine.train('qa', sitedNotes(50), { ...options, epochs: 1 }, { onProgress });
  expect(tf.memory().numTensors).toBe(before);
  expect(run.summary.report.warnings).toEqual([
    expect.stringContaining('never answered questions'),
  ]);
  expect(scores.length).toBeGreaterThan(3);
  await expect(train([], { ...options, shots: 0 })).rejects.toThrow(/no question-answering head/);
});

test('a model that was only shown answers always gives one', async () => {
  const answered = notes.filter(({ spans }) => spans.length > 0);
  const settings = async (documents) =>
    JSON.parse(
      new TextDecoder().decode((await train(documents, { method: 'head' })).files['qa.json']),
    );
  expect(await settings(answered)).toMatchObject({ mayAbstain: false });
  expect(await settings(notes)).toMatchObject({ mayAbstain: true });
});

describe('a checkpoint as it is', () => {
  const asItIs = (options = {}) =>
    train([], { shots: 0, abstain: 'never', ...expected.reading, ...options });

  test("gives Transformers' strongest span", async () => {
    const [{ question, windows }] = expected.cases[0].asked;
    const best = windows.toSorted((a, b) => b.strength - a.strength)[0];
    const [{ answer }] = await asked(await load(await asItIs(), { question: [question] }), {
      text: expected.text,
    });
    expect(answer.score).toBeCloseTo(best.score, 4);
    const strict = await load(await asItIs(), {
      question: [question],
      minScore: 1.01 * best.score,
    });
    expect(await asked(strict, { text: expected.text })).toEqual([{ question, answer: null }]);
  });

  test("is asked a typed question, else the note's own, else its column, else the model's", async () => {
    const run = await asItIs({ question: ['Saved?'] });
    const [plain, typed] = [await load(run), await load(run, { question: ['One?', 'Two?'] })];
    const metadata = { Question: 'Column?' };
    const questions = [{ id: 'q', text: 'Own?' }];
    const wording = async (model, document) =>
      (await asked(model, document)).map(({ question }) => question);
    expect(await wording(typed, { metadata, questions })).toEqual(['One?', 'Two?']);
    expect(await wording(plain, { metadata, questions })).toEqual(['Own?']);
    expect(await wording(plain, { metadata })).toEqual(['Column?']);
    expect(await wording(plain, {})).toEqual(['Saved?']);
    await expect(typed.evaluate(notes)).rejects.toThrow(/leave out --question/);
  });

  test('says what to do with no question, and finds nothing in an empty note', async () => {
    const model = await load(await asItIs());
    await expect(asked(model, { id: 'n7' })).rejects.toThrow(/id "n7".*--question/);
    await expect(model.evaluate([{ id: 'a', text: 'b' }])).rejects.toThrow(UserError);
    expect(await asked(model, { text: ' ', metadata: { question: 'Why?' } })).toEqual([
      { question: 'Why?', answer: null },
    ]);
    expect((await model.evaluate(notes)).perLabel).toHaveProperty('site');
  });
});

test("a line of output has its question's id, or else its note's", () => {
  const answers = [
    { id: 'q1', question: 'A?', answer: null },
    { question: 'B?', answer: { start: 0, end: 1, text: 'x', score: 1 } },
  ];
  expect(qa.records({ id: 'n', answers }, { id: 'n', text: 'x' })).toEqual([
    { id: 'q1', note: 'n', question: 'A?', answer: null },
    { id: 'n', ...answers[1] },
  ]);
});

test.each([
  [[{ id: 'a', text: 'Pain' }], {}, /No note to train on has a marked answer/],
  [[{ id: 'a', text: 'Pain', questions: [{ id: 'q', text: 'Why?' }] }], {}, /marked answer/],
  [notes, { spanQuestion: { dose: 'How much?' } }, /No span is marked as "dose"; choose from site/],
  [[], { shots: 0, method: 'prompt' }, /has to learn from notes/],
])('refuses a run that makes no sense, in case %#', (documents, options, message) => {
  expect(() => planQa(documents, qaOptions.parse(options))).toThrow(message);
});

test('long held-out notes are scored on a sample of their questions, and the run says so', () => {
  const articles = Array.from({ length: 10 }, (_, i) => ({
    id: `${i}`,
    text: `${i} `.repeat(10_000),
    questions: Array.from({ length: 50 }, (_, j) => ({
      id: `${j}`,
      text: 'Why?',
      answers: [{ start: 0, end: 1 }],
    })),
  }));
  const { test, warnings } = planQa(articles, qaOptions.parse({ holdout: 0.2 }));
  expect(markedIn(test, [])).toHaveLength(25);
  expect(warnings).toEqual([expect.stringContaining('25 of the 100 held-out questions')]);
});

test('an excerpt of a long note still points at its answer', () => {
  const text = `${'😀 '.repeat(3000)}answer${' x'.repeat(3000)}`;
  const marked = {
    document: { id: 'a', text },
    text,
    question: '?',
    answers: [{ start: 6000, end: 6006 }],
  };
  for (const each of excerpts(new Array(20).fill(marked), new Random(0))) {
    const points = [...each.text];
    expect(points.length).toBeLessThan(2100);
    expect(each.answers.map(({ start, end }) => points.slice(start, end).join(''))).toEqual([
      'answer',
    ]);
  }
});

test('the line for "no answer" falls between the margins of right and of needless answers', () => {
  const document = { id: 'a', text: 'knee' };
  const ask = (margin: number, isAnswerable: boolean) => ({
    marked: {
      document,
      text: 'knee',
      question: '?',
      answers: isAnswerable ? [{ start: 0, end: 4 }] : [],
    },
    found: [{ start: 0, end: 4, text: 'knee', score: 1, strength: 0, margin }],
  });
  const fit = (asks) =>
    fitMargin(
      asks.map(({ marked }) => marked),
      asks.map(({ found }) => found),
    );
  expect(fit([ask(1, false), ask(3, false), ask(5, true), ask(9, true)])).toBe(4);
  expect(fit([ask(-3, false), ask(5, true)])).toBe(0);
});

test('many questions on few notes give a wider interval than on many', () => {
  const width = (noteOf: (i: number) => number) => {
    const marked = Array.from({ length: 100 }, (_, i) => {
      const document = { id: `${i}`, text: `${noteOf(i)}` };
      return {
        document,
        text: document.text,
        question: '?',
        answers: i < 50 ? [] : [{ start: 0, end: 1 }],
      };
    });
    const { f1, intervals } = scoreAnswers(grade(marked, new Array(100).fill(null)));
    expect(f1).toBe(0.5);
    return intervals.f1.high - intervals.f1.low;
  };
  expect(width((i) => i)).toBeCloseTo(0.2, 1);
  expect(width((i) => Math.floor(i / 25))).toBeGreaterThan(0.5);
});

test('the baseline answers with the sentence that shares the rarer words, or with none', () => {
  const answer = overlapReader('😀 The pain is mild. Pain is worst in the KNEE. The pain is new.');
  expect(answer('Is there pain in the knee?')).toEqual({
    start: 20,
    end: 46,
    text: 'Pain is worst in the KNEE.',
    score: 1,
  });
  expect(answer('What is the dose?')).toBeNull();
});
