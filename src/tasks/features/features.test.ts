import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import type { Document } from '../../data/document.ts';
import { writeTable } from '../../data/write-table.ts';
import { headedSource } from '../../model/heads/testing/headed.ts';
import { unzipModel, zipModel } from '../archive.ts';
import { Engine } from '../engine.ts';
import { predictionRows } from '../rows.ts';

const PACK = {
  formatVersion: 1,
  title: 'Clinic',
  features: [
    {
      name: 'pain',
      title: 'Pain',
      question: 'How is the pain?',
      synonyms: ['pain'],
      classes: [
        { name: 'None', phrases: ['no'] },
        { name: 'Chest', phrases: ['heart'], denied: 'None' },
        { name: 'Knee', phrases: ['hip'], denied: 'None' },
      ],
    },
    {
      name: 'blasts',
      title: 'Blasts',
      question: 'How many blasts?',
      synonyms: ['blasts'],
      number: { unit: '%', min: 0, max: 100 },
    },
  ],
};
const pack = { name: 'clinic.json', blob: new Blob([JSON.stringify(PACK)]) };
let engine: Engine;

beforeAll(async () => {
  const checkpoint = (name: string) => headedSource(name);
  engine = await Engine.open({ ...testHost, checkpoint }, { device: 'cpu', threads: 1 });
  return () => engine.close();
});

/** The tiny model's scores are low, so the thresholds are too. */
const train = (documents: Document[], options = {}, monitor = {}) =>
  engine.train(
    'features',
    documents,
    { model: 'bert-answer', pack, answerThreshold: 0, classThreshold: 0.3, ...options },
    monitor,
  );

async function load({ files }, changes = {}) {
  const model = await engine.load(unzipModel(zipModel(files), 'model.zip'), undefined, changes);
  onTestFinished(() => model.dispose());
  return model.as('features');
}

async function values(model, ...texts: string[]) {
  const predictions = await model.predict(texts.map((text, i) => ({ id: String(i), text })));
  return predictions.map(({ features }) => `${features.pain.value}, ${features.blasts.value}`);
}

const reports = (count: number, text: string, rest: Partial<Document>): Document[] =>
  Array.from({ length: count }, (_, i) => ({
    id: `${text}${i}`,
    text: `${text}. Day ${i}`,
    ...rest,
  }));

describe('with no reports', () => {
  let run;
  beforeAll(async () => void (run = await train([])));

  test('gives the most severe result, a bounded number, or none', async () => {
    const texts = [
      'Pain: hip. Pain: heart. Blasts 3%, later blasts 12.25%.',
      'No pain.',
      'Pain is not heart.',
      'Pain: pending.',
      '',
    ];
    expect(await values(await load(run), ...texts)).toEqual([
      'Knee, 12.3',
      'None, not present',
      'None, not present',
      'not present, not present',
      'not present, not present',
    ]);
  });

  test('reads a wording once, though its reports come in separate calls', async () => {
    const model = await load(run);
    const note = (text: string) => [{ id: 'a', text }];
    const work = async (text: string) => {
      let predictions;
      const { kernels } = await tf.profile(async () => {
        predictions = await model.predict(note(text), {}, { evidence: true });
      });
      return { kernels: kernels.length, evidence: predictions[0].evidence.blasts };
    };
    expect((await work('Blasts 3%.')).kernels).toBeGreaterThan(0);
    const text = 'Seen today.\n\nBlasts 3%.';
    const [fresh] = await (await load(run)).predict(note(text), {}, { evidence: true });
    expect(fresh.evidence!.blasts).toHaveLength(1);
    expect(await work(text)).toEqual({ kernels: 0, evidence: fresh.evidence!.blasts });
  });

  test('lets the thresholds move on loading', async () => {
    for (const threshold of ['answerThreshold', 'classThreshold']) {
      const [result] = await values(await load(run, { [threshold]: 1 }), 'Pain: hip');
      expect(result).toBe('not present, not present');
    }
  });

  test('points at its evidence only if asked', async () => {
    const model = await load(run);
    const documents = [{ id: 'a', text: '😀 Seen. The pain is hip today. Home.' }];
    expect(Object.keys((await model.predict(documents))[0])).toEqual(['id', 'features']);
    const [{ evidence }] = await model.predict(documents, {}, { evidence: true });
    expect(evidence!.pain).toMatchObject([
      { answer: { start: 20, end: 23 }, sentence: { start: 8, end: 29 } },
    ]);
  });

  test('refuses a model whose pack or weights are damaged', async () => {
    const damaged = { ...run.files, 'features.json': new TextEncoder().encode('{}') };
    await expect(engine.load(damaged)).rejects.toThrow(/features.json is damaged/);
    await expect(load(run, { feature: { ache: 'x' } })).rejects.toThrow(/no feature "ache"/);
  });
});

test('frees all that it held, and can be stopped', async () => {
  (await engine.load((await train([], { method: 'nearest' })).files)).dispose();
  const before = tf.memory().numTensors;
  const stop = new AbortController();
  const onProgress = ({ fraction }) => fraction > 0.3 && stop.abort();
  await expect(train([], {}, { signal: stop.signal, onProgress })).rejects.toThrow(/abort/i);
  (await engine.load((await train([])).files)).dispose();
  expect(tf.memory().numTensors).toBe(before);
});

test('the nearest phrase gives the same classes', async () => {
  const model = await load(await train([], { method: 'nearest' }));
  expect(await values(model, 'Pain: hip', 'Pain: heart')).toEqual([
    'Knee, not present',
    'Chest, not present',
  ]);
});

test('learns a wording from the classes of whole reports, and remembers their column', async () => {
  const documents = [
    ...reports(6, 'Pain: fall', { metadata: { Site: 'chest' } }),
    ...reports(12, 'Pain: hip', { metadata: { Site: 'HIP' } }),
  ];
  const options = { feature: { pain: 'site' }, holdout: 0 };
  const untaught = await load(await train(documents, { ...options, shots: 0 }));
  expect(await values(untaught, 'Pain: fall')).not.toEqual(['Chest, not present']);
  const model = await load(await train(documents, options));
  expect(await values(model, 'Pain: fall')).toEqual(['Chest, not present']);

  const scored = [
    ...documents.slice(4, 8),
    { id: 'unstated', text: 'Seen.', metadata: { Site: 'Chest', blasts: '4%' } },
    { id: 'empty', text: 'Pain: hip', metadata: { Ward: '3' } },
  ];
  expect(await model.evaluate(scored)).toMatchObject({
    n: 5,
    features: {
      pain: { n: 5, accuracy: 0.8, named: 4, namedAccuracy: 1 },
      blasts: { accuracy: 0 },
    },
  });
});

test.each(['setfit', 'lora'])('%s learns a wording from a marked answer', async (method) => {
  const spans = [{ start: 6, end: 10, label: 'pain=chest' }];
  const stray = { id: 'stray', text: 'Ache: fall', spans };
  const run = await train([...reports(1, 'Pain: fall', { spans }), stray], { method, holdout: 0 });
  expect(await values(await load(run), 'Pain: fall')).toEqual(['Chest, not present']);
  expect(run.summary.report.warnings).toEqual([
    expect.stringMatching(/^1 marked answer lay in no/),
  ]);
  expect('adapter_model.safetensors' in run.files).toBe(method === 'lora');
});

test.each([
  [{ pack: undefined }, /Choose a pack/],
  [{ feature: { ache: 'site' } }, /no feature "ache"; it has "pain" and "blasts"/],
  [{ feature: { pain: 'sight' } }, /nothing in a column "sight"/],
  [{ feature: { pain: 'ward' } }, /No cell of the column "ward" is a value of pain/],
  [{ method: 'lora' }, /needs marked answers/],
  [{ method: 'nearest', shots: 2 }, /learns from no reports/],
  [{ model: 'bert-token' }, /not trained to answer questions/],
])('refuses %j', async (options, message) => {
  const documents = reports(2, 'Pain: hip', { metadata: { ward: 'west' } });
  await expect(train(documents, options)).rejects.toThrow(message);
});

test('names and numbers planted in reports reach no export, message or saved model', async () => {
  const name = fc.stringMatching(/^Z[a-z]{7,10}$/);
  const number = fc.stringMatching(/^[1-9]\d{8}$/);
  const places = [
    (own: string) => `Pain: ${own}`,
    (own: string) => `Pain: hip ${own}`,
    (own: string) => `${own} has no pain`,
    (own: string) => `Blasts ${own}%`,
    (own: string) => `Blasts 4.${own}%`,
  ];
  const property = fc.asyncProperty(
    fc.array(fc.oneof(name, number), { minLength: 10, maxLength: 10 }),
    async (secrets) => {
      // They are in the text, the marked answers, the label cells and the other columns.
      const documents = secrets.flatMap((secret, i) =>
        places.map((place, j) => ({
          id: `${i}-${j}`,
          text: place(secret),
          patient: secret,
          metadata: { pain: j === 0 ? 'Knee' : secret, blasts: secret, name: secret },
          spans: j === 0 ? [{ start: 6, end: 6 + secret.length, label: 'pain=Knee' }] : [],
        })),
      );
      const out: unknown[] = [];
      const run = await train(documents, { holdout: 0.3 }, { onProgress: (own) => out.push(own) });
      const model = await load(run, { classThreshold: 0 });
      const predictions = await model.predict(documents, {}, { evidence: true });
      expect(predictions[0].features.pain.value).not.toBe('not present');
      out.push(run.summary, run.findings, predictions, await model.evaluate(documents));
      out.push(await train(documents, { feature: { pain: 'name' } }).catch(String));
      for (const format of ['jsonl', 'csv'] as const) {
        const rows = predictions.flatMap((own, i) =>
          predictionRows('features', format, own, documents[i]),
        );
        for await (const line of writeTable(rows, format)) out.push(line);
      }
      for (const bytes of Object.values(run.files))
        out.push(new TextDecoder('latin1').decode(bytes));
      // Scores have many digits, and may hold any run of them.
      const all = JSON.stringify(out)
        .toLowerCase()
        .replace(/\b0\.\d{12,}/g, '');
      for (const secret of secrets) expect(all).not.toContain(secret.toLowerCase());
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 3 });
});
