import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { testHost } from '#test-host';
import { DEFAULT_CUES } from '../../context/cues.ts';
import * as embeddings from '../../model/embeddings.ts';
import { headedSource } from '../../model/heads/testing/headed.ts';
import { fixture } from '../../model/testing/fixtures.ts';
import { Engine } from '../engine.ts';
import { MARKED_BY } from './spans.ts';
import { markedNotes } from './testing/notes.ts';

const [notes, unseen] = [markedNotes(30), markedNotes(10, 1)];
const file = (name: string, text: string) => ({ name, blob: new Blob([text]) });
let engine: Engine;
let trained;

const train = (options = {}, documents = notes) =>
  engine.train('concepts', documents, { model: fixture('tiny-bert'), ...options });

async function load({ files }, changes = {}) {
  const model = (await engine.load(files, undefined, changes)).as('concepts');
  onTestFinished(() => model.dispose());
  return model;
}

async function spansOf(run, text: string, changes = {}) {
  return (await (await load(run, changes)).predict([{ id: 'a', text }]))[0].spans;
}

beforeAll(async () => {
  const checkpoint = (name: string) =>
    name.endsWith('-token') ? headedSource(name) : testHost.checkpoint(name);
  engine = await Engine.open({ ...testHost, checkpoint }, { device: 'cpu', threads: 1 });
  trained = await train({ epochs: 20, window: 16 });
  return () => engine.close();
});

test('it learns, and the loaded model repeats the answers of the run', async () => {
  const model = await load(trained);
  expect((await model.evaluate(unseen)).microF1).toBeGreaterThan(0.95);
  const tested = trained.findings.test.map(({ id }) => notes[Number(id)]);
  expect((await model.score(tested)).readings).toEqual(trained.findings.test);
});

test.each(['prompt', 'prefix', 'full', 'head', 'baseline'])(
  '%s learns, and leaves nothing on the device',
  async (method) => {
    // The base model packs some weights when they are first needed, and keeps them.
    await train({ method, epochs: 1, promptLength: 2 });
    const before = tf.memory().numTensors;
    const run = await train({ method, epochs: 10, promptLength: 2 });
    expect(tf.memory().numTensors).toBe(before);
    expect((await (await load(run)).evaluate(unseen)).microF1).toBeGreaterThan(0.8);
  },
);

test('a note with no sentence ends is read to its last word, and spans cross its windows', async () => {
  const [{ text, spans }] = markedNotes(1, 2, 150);
  const long = { id: 'a', text: text.replaceAll('.', ','), spans };
  const { strict } = await (await load(trained)).evaluate([long]);
  expect(strict.correct).toBeGreaterThanOrEqual(148);
});

test('spans point at the original text and have their context, by cues that a user can replace', async () => {
  const text = '😀\u200b\r\nThe patient has no chest pain. The patient has fever.';
  const flags = { uncertain: false, historical: false, otherPerson: false, allergy: false };
  expect(await spansOf(trained, text)).toMatchObject([
    { start: 23, end: 33, text: 'chest pain', label: 'problem', negated: true, ...flags },
    { text: 'fever', negated: false },
  ]);
  const cues = file('cues.txt', DEFAULT_CUES.replace(/^no \|/m, 'nope |'));
  expect((await spansOf(trained, text, { cues }))[0].negated).toBe(false);
  for (const empty of ['', ' \n']) expect(await spansOf(trained, empty)).toEqual([]);
});

test('a loaded model can rename and drop its types, but not all of them', async () => {
  const spans = await spansOf(trained, 'the patient has fever and blood test.', {
    labelMap: { problem: 'finding', test: '' },
  });
  expect(spans).toMatchObject([{ text: 'fever', label: 'finding' }]);
  await expect(load(trained, { labels: ['problems'] })).rejects.toThrow(/leave none/);
});

test('notes with none of its types are refused, until a label map renames them', async () => {
  const text = 'the patient has fever.';
  const other = [{ id: 'a', text, spans: [{ start: 16, end: 21, label: 'Disease' }] }];
  await expect((await load(trained)).evaluate(other)).rejects.toThrow(/give a label map/);
  const mapped = await load(trained, { labelMap: { Disease: 'problem' } });
  expect((await mapped.evaluate(other)).microF1).toBe(1);
});

test('a span takes the code of its term, or else of a term of its category that is near enough', async () => {
  const lexicon = [
    file(
      'own.csv',
      'code,term,category\nP1,Fevers,problem\nP2,skin itch,problem\nT1,rash skin,test',
    ),
  ];
  const text = 'the patient has fever and skin rash.';
  const [fever, rash] = await spansOf(trained, text, { lexicon, linkThreshold: 0.1 });
  expect(fever).toMatchObject({ code: 'P1', term: 'Fevers', linkScore: 1 });
  expect(rash.code).toBe('P2');
  const strict = await spansOf(trained, text, { lexicon, linkThreshold: rash.linkScore! + 0.001 });
  expect(strict.map(({ code }) => code)).toEqual(['P1', undefined]);
});

test("the notes' phrases are embedded together, and linked as each would be alone", async () => {
  const lexicon = [file('own.csv', 'code,term\nA,migraine\nB,skin itch\nC,aspirin tablets')];
  const [together, alone] = [
    await load(trained, { lexicon, linkThreshold: 0 }),
    await load(trained, { lexicon, linkThreshold: 0 }),
  ];
  const embed = vi.spyOn(embeddings, 'embedTexts');
  onTestFinished(() => embed.mockRestore());
  const predictions = await together.predict(unseen);
  const linked = predictions.flatMap(({ spans }) => spans.filter(({ code }) => code));
  expect(new Set(linked.map(({ text }) => text)).size).toBeGreaterThan(2);
  // One of them finds the centre.
  expect(embed).toHaveBeenCalledTimes(2);
  for (const [i, note] of unseen.entries()) {
    expect(await alone.predict([note])).toEqual([predictions[i]]);
  }
});

test('a large lexicon is searched by spelling first', async () => {
  const rows = Array.from({ length: 2500 }, (_, i) => `X${i},migraine type ${i},problem`);
  const lexicon = [
    file('own.csv', ['code,term,category', ...rows, 'P,skin itch,problem'].join('\n')),
  ];
  const spans = await spansOf(trained, 'the patient has skin rash.', { lexicon, linkThreshold: 0 });
  expect(spans).toMatchObject([{ code: 'P' }]);
});

test('lexicon-marked notes teach the spans that half of them miss', async () => {
  const weak = markedNotes(40, 3).map((note, i) => ({
    ...note,
    spans: i % 2 ? note.spans : [],
    metadata: { [MARKED_BY]: 'lexicon' },
  }));
  const run = await train({ method: 'head', epochs: 10 }, weak);
  expect(run.summary.report.scores).toBeUndefined();
  expect((await (await load(run)).evaluate(unseen)).strict.recall).toBeGreaterThan(0.9);
});

test('a saved model holds no phrase that is rare or looks like a name, but the run is scored beside them', async () => {
  const marked = (phrase: string, i: number, split = '') => ({
    id: `${phrase} ${i}`,
    text: `${phrase} on day ${i}`,
    spans: [{ start: 0, end: phrase.length, label: 'problem' }],
    metadata: { split },
  });
  const documents = [
    ...[1, 2, 3].flatMap((i) => [marked('Florence Nightingale', i), marked('gout', i)]),
    ...[marked('kuru', 1), marked('kuru', 2), marked('kuru', 3, 'test')],
  ];
  const { files, summary } = await train({ method: 'baseline', splitColumn: 'split' }, documents);
  const saved = await new Blob(Object.values(files)).text();
  expect(saved).toContain('gout');
  expect(saved).not.toMatch(/kuru|nightingale/i);
  expect(summary.report.scores).toMatchObject({ model: { microF1: 0 }, baseline: { microF1: 1 } });
});

test('with 0 shots a token classifier runs as it is, and any other checkpoint is refused', async () => {
  const run = await train({ model: 'bert-token', shots: 0 }, []);
  const spans = await spansOf(run, 'fever and chest pain');
  expect(spans.map(({ text }) => text).join(' ')).toBe('fever and chest pain');
  expect(run.summary.labels).toEqual(expect.arrayContaining(spans.map(({ label }) => label)));
  await expect(train({ shots: 0 })).rejects.toThrow(/has not been trained to find spans/);
});
