import { readFile } from 'node:fs/promises';
import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import { loadTokenizer } from '../../model/tokenizer.ts';
import { fixture } from '../../model/testing/fixtures.ts';
import { Random } from '../../random.ts';
import { difference, measureTransfer, planTransfer, transferText } from '../../sweep/transfer.ts';
import { unzipModel } from '../archive.ts';
import { Engine } from '../engine.ts';
import { predictionRows } from '../rows.ts';
import { learnCuts, readCut } from './extract/cuts.ts';
import { overlapping, stretchesOf } from './extract/passages.ts';
import { annotationsOf, graphOf } from './graph.ts';
import { learnSchema } from './schema.ts';
import { scoreGraphs } from './scores.ts';
import { eventNotes } from './testing/notes.ts';

const [notes, unseen] = [eventNotes(30), eventNotes(8, 1)];
const SMALL = {
  model: fixture('tiny-bert'),
  rank: 2,
  batchSize: 4,
  window: 24,
  learningRate: 0.01,
};
const TEXT = '\u{e0001}\r\nThe patient nonfever. The patient no cough and rash.';
let engine: Engine;
let trained;

const train = (options = {}, documents = notes) =>
  engine.train('relations', documents, { ...SMALL, ...options });

async function load({ files }, changes = {}) {
  const model = (await engine.load(files, SMALL.model, changes)).as('relations');
  onTestFinished(() => model.dispose());
  return model;
}

const predict = async (run, text = TEXT, changes = {}) =>
  (await (await load(run, changes)).predict([{ id: 'a', text }]))[0];

beforeAll(async () => {
  engine = await Engine.open(testHost, { device: 'cpu', threads: 1 });
  trained = await train({ epochs: 20 });
  return () => engine.close();
});

describe('the extractor', () => {
  test('finds a status inside its own trigger, and one that two triggers share', async () => {
    const none = { label: 'Status', attributes: { Value: 'none' } };
    expect(await predict(trained)).toMatchObject({
      spans: [
        { start: 15, end: 23, text: 'nonfever', label: 'Symptom', trigger: true },
        { start: 15, end: 18, text: 'non', ...none },
        { text: 'no', ...none },
        { text: 'cough', trigger: true },
        { text: 'rash', trigger: true },
      ],
      relations: [
        { from: 0, to: 1, label: 'State' },
        { from: 3, to: 2, label: 'State' },
        { from: 4, to: 2, label: 'State' },
      ],
    });
  });

  test('once loaded, repeats the answers of its run, whatever else is in the batch', async () => {
    const model = await load(trained);
    const { conceptF1, microF1, baseline } = await model.evaluate(unseen);
    expect(Math.min(conceptF1, microF1)).toBeGreaterThan(0.95);
    expect(baseline.links.microF1).toBeLessThan(microF1);
    const tested = trained.findings.test.map(({ id }) => notes[Number(id)]);
    expect((await model.score(tested)).readings).toEqual(trained.findings.test);
    const [together, alone] = [
      await model.predict(unseen),
      await model.predict(unseen.slice(3, 4)),
    ];
    expect(annotationsOf(together[3])).toEqual(annotationsOf(alone[0]));
    expect((await predict(trained, TEXT, { threshold: 1 })).spans).toEqual([]);
  });

  test('reads a long note to its end, and an empty one', async () => {
    const { concepts } = await (await load(trained)).evaluate(eventNotes(1, 2, 200));
    expect(concepts.strict.recall).toBeGreaterThan(0.95);
    expect(await predict(trained, ' ')).toMatchObject({ spans: [], relations: [] });
  });

  test.each([
    { method: 'lora', passes: 'prompts', promptLength: 2 },
    { method: 'full', passes: 'anchors', learningRate: 0.002 },
  ])('learns with %o, and leaves nothing on the device', async (options) => {
    const before = tf.memory().numTensors;
    const run = await train({ ...options, epochs: 6 });
    expect(tf.memory().numTensors).toBe(before);
    expect((await (await load(run)).evaluate(unseen)).microF1).toBeGreaterThan(0.6);
  });

  test('learns plain relations that cross sentences and windows', async () => {
    const chained = (documents) =>
      documents.map(({ id, text }) => {
        const spans = [...text.matchAll(/patient/g)].map(({ index }) => {
          return { start: index, end: index + 7, label: 'Visit' };
        });
        const relations = spans.slice(1).map((_, i) => ({ from: i, to: i + 1, label: 'before' }));
        return { id, text, spans, relations };
      });
    const run = await train({ epochs: 16, window: 48 }, chained(eventNotes(12, 0, 8)));
    const { links } = await (await load(run)).evaluate(chained(eventNotes(1, 1, 60)));
    expect(links.microF1).toBeGreaterThan(0.9);
    const [row] = predictionRows('relations', 'csv', await predict(run), notes[0]);
    expect(row).toMatchObject({ relation: 'before', 'from.start': 7, 'to.text': 'patient' });
  });

  test('saved in format 2, gives the answer that it gave then', async () => {
    const zip = await readFile(new URL('../fixtures/relations-v2.zip', import.meta.url));
    const prediction = await predict({ files: unzipModel(zip, 'relations-v2.zip') });
    expect(prediction.spans.map(({ text }) => text).join()).toBe('nonfever,non,no,cough,rash');
    expect(prediction.spans[0].score).toBeCloseTo(0.9915, 2);
  });
});

test('a table has a row for each event, with the same columns for every note', async () => {
  const rows = async (text) =>
    predictionRows('relations', 'csv', await predict(trained, text), notes[0]);
  const [some, none] = [await rows('The patient has knee pain and rash.'), await rows('')];
  expect(some).toMatchObject([
    { event: 'Symptom', text: 'pain', State: 'has', 'State.Value': 'current', Site: 'knee' },
    { event: 'Symptom', text: 'rash', State: 'has', 'State.Value': 'current', Site: undefined },
  ]);
  expect(none.map(Object.keys)).toEqual([Object.keys(some[0])]);
});

test('the saved dictionary has values and links, and no phrase of one patient', async () => {
  const rare = { id: 'r', text: 'Zebrafish.', spans: [{ start: 0, end: 9, label: 'Site' }] };
  const run = await train({ method: 'baseline', holdout: 0 }, [...notes, rare]);
  expect(
    Object.values(run.files)
      .map((file) => new TextDecoder().decode(file))
      .join(),
  ).not.toMatch(/zebra/i);
  expect(await predict(run, 'The patient no cough.')).toMatchObject({
    spans: [{ attributes: { Value: 'none' } }, { text: 'cough', trigger: true }],
    relations: [{ from: 1, to: 0, label: 'State' }],
  });
});

test('the dictionary gives an event the nearest argument, where training showed just one', async () => {
  const run = await train({ method: 'baseline', holdout: 0 });
  const { spans, relations } = await predict(run, 'The patient has no cough.');
  expect(relations.map(({ from, to }) => [spans[from].text, spans[to].text])).toEqual([
    ['cough', 'no'],
  ]);
});

test('notes with nothing to link are refused, with the reason', async () => {
  const plain = notes.map((note) => ({ ...note, events: undefined }));
  await expect(train({}, plain)).rejects.toThrow('has a relation, or an event with an argument');
  const codeRelations = [{ from: 'D1', to: 'D2', label: 'CID' }];
  await expect(
    train(
      {},
      plain.map((note) => ({ ...note, codeRelations })),
    ),
  ).rejects.toThrow('between codes for a whole document');
});

test('an event and a relation to it become one graph', () => {
  const [drug, dose] = [
    { start: 0, end: 4, label: 'Drug' },
    { start: 5, end: 9, label: 'Dose' },
  ];
  const graph = graphOf({
    spans: [drug, dose, dose, { ...dose, start: 7 }],
    events: [
      {
        ...{ trigger: 0, label: 'Drug', attributes: { Negated: true } },
        arguments: [
          { role: 'Dose', span: 1 },
          { role: 'Dose2', span: 3 },
        ],
      },
    ],
    relations: [{ from: 2, to: 0, toEvent: 0, label: 'of' }],
  });
  expect(graph).toEqual({
    spans: [{ ...drug, attributes: { Negated: true }, trigger: true }, dose, { ...dose, start: 7 }],
    relations: [
      { from: 0, to: 1, label: 'Dose' },
      { from: 0, to: 2, label: 'Dose' },
      { from: 1, to: 0, label: 'of' },
    ],
  });
  expect(graphOf(annotationsOf(graph))).toEqual(graph);
});

test('end to end, an argument needs its trigger, its role, its span and its value', () => {
  const graph = ({ end = 5, stop = 9, Value = 'past', role = 'State' } = {}) => ({
    spans: [
      { start: 0, end, label: 'Tobacco', trigger: true as const },
      { start: 6, end: stop, label: 'Status', attributes: { Value } },
    ],
    relations: [{ from: 0, to: 1, label: role }],
  });
  const schema = learnSchema([graph()], 'events');
  const correct = (change) => {
    const { concepts, links } = scoreGraphs([{ truth: graph(), predicted: graph(change) }], schema);
    return [concepts.strict, concepts.overlap, links.strict, links.overlap].map((s) => s.correct);
  };
  expect(correct({})).toEqual([1, 1, 1, 1]);
  expect(correct({ end: 4 })).toEqual([0, 1, 0, 1]);
  expect(correct({ stop: 8 })).toEqual([1, 1, 0, 1]);
  expect(correct({ Value: 'none' })).toEqual([1, 1, 0, 0]);
  expect(correct({ role: 'Time' })).toEqual([1, 1, 0, 0]);
});

test('words are cut where spans usually end, and each short stretch is in one passage', async () => {
  const doses = ['5mg pills', '10mg pill', '250mg tabs'].map((text, id) => {
    return { id: String(id), text, spans: [{ start: 0, end: text.indexOf('m'), label: 'Dose' }] };
  });
  const cuts = learnCuts([...notes, ...doses]);
  expect(cuts.prefixes).toEqual(['0', 'non']);
  const tokenizer = await loadTokenizer(await testHost.checkpoint(SMALL.model));
  expect(readCut(tokenizer, 'Nonsmoker, none, 75ml', cuts).written.join(' ')).toBe(
    'Non smoker , none , 75 ml',
  );
  const random = new Random(0);
  const pieces = ['non', 'pain', 'é', '😀', '𝟗', '12', '. The', ' ', ' ', '\r\n', '\u200b', 'x'];
  for (let round = 0; round < 200; round++) {
    const text = Array.from({ length: 60 }, () => pieces[random.below(pieces.length)]).join('');
    const note = readCut(tokenizer, text, cuts);
    const quoted = note.starts.map((start, i) => [...text].slice(start, note.ends[i]).join(''));
    expect(quoted).toEqual(note.written);
    const size = 8 + random.below(30);
    const passages = [...overlapping(note, size, random.below(12))];
    expect(
      Math.max(...passages.map(({ tokens }) => tokens.end - tokens.start)),
    ).toBeLessThanOrEqual(size);
    const words = passages.flatMap((passage) => stretchesOf(passage, 1)).map(({ start }) => start);
    expect(words).toEqual([...note.starts.keys()]);
  }
});

describe('a transfer report', () => {
  const other = eventNotes(6, 3).map((note) => ({
    ...note,
    id: `North-${note.id}`,
    text: note.text.replaceAll('pain', 'ache').replaceAll('rash', 'sore'),
    metadata: { site: ' north' },
  }));
  const copy = { ...other[0], id: 'copy', metadata: {} };
  const request = {
    task: 'relations' as const,
    documents: [...notes, ...other, copy],
    methods: ['baseline'],
  };

  test('shows the drop on a cohort that training never saw', async () => {
    const report = await measureTransfer(engine, { ...request, cohort: { names: ['north'] } });
    expect(report.counts).toEqual({ train: 25, home: 5, cohort: 6, barred: 1 });
    const [triggers] = report.methods[0].measures;
    expect(triggers.drop.value).toBeGreaterThan(0.1);
    expect(triggers.drop.value).toBeCloseTo(triggers.home.value - triggers.cohort.value);
    expect(transferText(report)[2][0]).toEqual(['Trigger F1', 'Held out', 'Cohort', 'Drop']);
  });

  test('takes a cohort from a column, and refuses an empty one', () => {
    const plan = (name) => planTransfer({ ...request, cohort: { names: [name], column: 'site' } });
    expect(plan('North').test).toEqual(other);
    expect(() => plan('nor')).toThrow('No labelled note has that cohort in "site"');
  });

  test("has Newcombe's interval for a difference", () => {
    // 56 of 70 against 48 of 80, with their Wilson intervals.
    const { low, high } = difference(
      { value: 0.8, low: 0.6918, high: 0.877 },
      { value: 0.6, low: 0.4905, high: 0.7004 },
    );
    expect([low, high]).toEqual([expect.closeTo(0.0524, 3), expect.closeTo(0.3339, 3)]);
  });
});
