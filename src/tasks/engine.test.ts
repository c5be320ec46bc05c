import { readFile } from 'node:fs/promises';
import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { testHost } from '#test-host';
import { jsonBytes } from '../json.ts';
import { writeSafetensors } from '../model/safetensors.ts';
import { fixture } from '../model/testing/fixtures.ts';
import { unzipModel, zipModel } from './archive.ts';
import { Engine } from './engine.ts';
import { readManifest } from './manifest.ts';
import { readSavedTensors } from './saved-tensors.ts';
import { orderedNotes, topicNotes } from './testing/notes.ts';
import { topicHistories } from './triage/testing/histories.ts';
import type { ModelFiles, Monitor, Progress } from './types.ts';

const model = fixture('tiny-bert');
const notes = topicNotes(90);
const unseen = topicNotes(60, 1);
let engine: Engine;

beforeAll(async () => {
  engine = await Engine.open(testHost, { device: 'cpu' });
  return () => engine.close();
});

const train = (options = {}, documents = notes, monitor?: Monitor) =>
  engine.train('classify', documents, { model, epochs: 2, ...options }, monitor);

async function evaluate(files: ModelFiles, documents = unseen) {
  const loaded = await engine.load(files);
  return loaded.evaluate(documents).finally(() => loaded.dispose());
}

describe('training', () => {
  test.each(['lora', 'prompt', 'head', 'baseline'])(
    '%s learns, and reloads from a zip with the same scores',
    async (method) => {
      const { summary, files } = await train({ method, blend: 'never', holdout: 0.3 });
      expect((await evaluate(files)).accuracy).toBeGreaterThan(0.8);
      const reloaded = await evaluate(unzipModel(zipModel(files), 'model.zip'));
      expect(reloaded).toEqual(await evaluate(files));
      expect(summary.report.scores?.model.n).toBe(27);
      expect(summary.report.scores?.baseline.n).toBe(27);
    },
  );

  test('the adapter learns what the frozen encoder and word counts cannot: word order', async () => {
    const options = { blend: 'never', epochs: 30, learningRate: 0.01 };
    const tuned = await evaluate(
      (await train(options, orderedNotes(120, 0))).files,
      orderedNotes(100, 1),
    );
    const frozen = await evaluate(
      (await train({ ...options, method: 'head' }, orderedNotes(120, 0))).files,
      orderedNotes(100, 1),
    );
    expect(tuned.accuracy).toBeGreaterThan(Math.max(0.9, frozen.accuracy + 0.1));
  });

  test('a seed fixes the weights', async () => {
    const weights = async (seed: number) =>
      (await train({ seed })).files['adapter_model.safetensors'];
    expect(await weights(5)).toEqual(await weights(5));
    expect(await weights(5)).not.toEqual(await weights(6));
  });

  test('progress rises to 1 through the stages, and no tensor is left behind', async () => {
    await train();
    const before = tf.memory().numTensors;
    const seen: Progress[] = [];
    const { summary } = await train({}, topicNotes(600), { onProgress: (each) => seen.push(each) });
    expect(summary.report.counts.validation).toBeGreaterThan(0);
    expect([...new Set(seen.map(({ stage }) => stage))]).toEqual([
      'loading',
      'reading',
      'training',
      'scoring',
    ]);
    const fractions = seen.map(({ fraction }) => fraction);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
    expect(tf.memory().numTensors).toBe(before);
  });

  test.each([
    ['training', 'stopped'],
    ['scoring', 'finished'],
  ])('a stop while %s keeps a model that works', async (when, ending) => {
    const stop = new AbortController();
    const onProgress = ({ stage }: Progress) => stage === when && stop.abort();
    const { summary, files } = await train({}, notes, { signal: stop.signal, onProgress });
    expect(summary.report.ending).toBe(ending);
    expect((await evaluate(files)).accuracy).toBeGreaterThan(0.8);
  });

  test('a stop before training rejects', async () => {
    await expect(train({}, notes, { signal: AbortSignal.abort() })).rejects.toThrow(/aborted/);
  });

  test('names and record numbers stay out of a model, even with no patient column', async () => {
    const heading = 'Ottoline Brackwater, MRN 7734190, born 03/11/1951, seen by Dr. QUILLFEATHER.';
    const { files } = await train(
      { method: 'baseline' },
      notes.map((note) => ({ ...note, text: `${heading} ${note.text}` })),
    );
    const terms = new TextDecoder().decode(files['baseline_terms.json']);
    expect(terms).toContain('"born"');
    expect(terms).not.toMatch(/otto|ckwa|7734|1951|quil/);
  });

  test.each([
    ['one patient', notes.map((note) => ({ ...note, patient: 'same' })), {}],
    ['one note a label', notes, { shots: 1 }],
  ])('with %s, probabilities are neither flat nor certain', async (_, documents, options) => {
    const { files } = await train({ method: 'head', ...options }, documents);
    const predictions = await (await engine.load(files)).predict(unseen);
    const highest = predictions.map(({ scores }) => Math.max(...Object.values(scores)));
    expect(Math.max(...highest)).toBeGreaterThan(0.4);
    expect(Math.max(...highest)).toBeLessThan(0.99);
  });

  test('a test of one label alone gives no scores, and its notes go to training', async () => {
    const lopsided = notes
      .slice(0, 45)
      .map((note, i) => ({ ...note, label: i < 2 ? 'urgent' : 'routine' }));
    const { report } = (await train({ method: 'head' }, lopsided)).summary;
    expect([report.scores, report.counts.train]).toEqual([undefined, 45]);
  });

  test('labels stay text, whatever they spell', async () => {
    const names = ['__proto__', '<b>|x', 'constructor'];
    const { files } = await train(
      {},
      notes.map((note, i) => ({ ...note, label: names[i % 3] })),
    );
    const [prediction] = await (await engine.load(files)).predict(unseen);
    expect(Object.keys(prediction.scores).sort()).toEqual(names.toSorted());
    expect(new TextDecoder().decode(files['README.md'])).toContain(String.raw`\<b\>\|x`);
  });

  test.each([
    [{}, notes.map((note) => ({ ...note, label: 'same' })), 'only one label'],
    [{}, [], 'None of the notes has a label'],
    [{}, notes.map((note) => ({ ...note, label: note.id })), 'a label of its own'],
    [
      {},
      [...notes, { id: 'N9', text: 'Seen', label: 'and she lives alone at the end of the lane' }],
      'label of note N9',
    ],
    [
      { method: 'baseline' },
      notes.map((note) => ({ ...note, patient: 'same' })),
      'notes of 3 patients',
    ],
    [{ rank: 0 }, notes, 'The option "rank" is not valid'],
    [{ rnak: 4 }, notes, 'rnak'],
    [{ method: 'prompt', promptLength: 90 }, notes, 'room for 48 prompt vectors'],
  ])('bad input %# is refused in a sentence', async (options, documents, message) => {
    await expect(train(options, documents)).rejects.toMatchObject({
      name: 'UserError',
      message: expect.stringContaining(message),
    });
  });
});

describe('loading', () => {
  let files: ModelFiles;
  beforeAll(async () => void ({ files } = await train({ epochs: 10, learningRate: 0.02 })));

  const withManifest = (changes: object) => ({
    ...files,
    'bedside.json': jsonBytes({ ...readManifest(files), ...changes }),
  });

  test('labels that differ in case are scored as the same, and unlabelled notes are skipped', async () => {
    const shouted = unseen.map((note) => ({ ...note, label: note.label.toUpperCase() }));
    const unlabelled = { id: 'x', text: 'rash', label: undefined as unknown as string };
    expect(await evaluate(files, [...shouted, unlabelled])).toEqual(await evaluate(files));
  });

  test('a different base, a newer format and a missing file are each named', async () => {
    await expect(engine.load(files, fixture('tiny-distilbert'))).rejects.toThrow(
      'not those that this model was trained on',
    );
    await expect(engine.load(withManifest({ formatVersion: 3 }))).rejects.toThrow('newer Bedside');
    await expect(engine.load(withManifest({ labels: 'x' }))).rejects.toThrow(
      'bedside.json is damaged',
    );
    const headless = Object.entries(files).filter(([name]) => name !== 'head.safetensors');
    await expect(engine.load(Object.fromEntries(headless))).rejects.toThrow('no head.safetensors');
  });

  test('an adapter whose keys match nothing, or whose weights have changed, is refused', async () => {
    const name = 'adapter_model.safetensors';
    const tensors = Object.entries((await readSavedTensors(files, name)).all);
    const load = (entries: typeof tensors) =>
      engine.load({ ...files, [name]: writeSafetensors(Object.fromEntries(entries)) });
    await expect(load(tensors.map(([key, tensor]) => [`x.${key}`, tensor]))).rejects.toThrow(
      'is damaged',
    );
    const changed = load(
      tensors.map(([key, { shape, values }]) => [key, { shape, values: values.toReversed() }]),
    );
    await expect(changed).rejects.toThrow('does not give the answer that it gave when saved');
  });

  test("notes with none of the model's labels are refused", async () => {
    await expect(
      evaluate(
        files,
        unseen.map((note) => ({ ...note, label: 'x' })),
      ),
    ).rejects.toThrow('check the label column');
  });

  test('a model saved in format 1 gives the answer that it gave then', async () => {
    const zip = await readFile(new URL('fixtures/classify-v1.zip', import.meta.url));
    const saved = await engine.load(unzipModel(zip, 'classify-v1.zip'), model);
    const [{ scores }] = await saved.predict([{ id: '1', text: 'severe knee pain after a fall' }]);
    expect(scores.joints).toBeCloseTo(0.98358, 4);
  });

  test('a multi-label model saved in format 2 gives the answers that it gave then', async () => {
    const zip = await readFile(new URL('fixtures/classify-v2.zip', import.meta.url));
    const saved = await engine.load(unzipModel(zip, 'classify-v2.zip'), model);
    const texts = ['please review the patient with knee joint fall and rash itch skin', 'zzz qqq'];
    const [usual, odd] = await saved.predict(texts.map((text) => ({ id: text, text })));
    expect(usual).toMatchObject({ labels: ['joints', 'skin'], unfamiliar: false });
    expect(usual.scores.joints).toBeCloseTo(0.996, 4);
    expect(odd.unfamiliar).toBe(true);
  });

  test('a triage model saved in format 2 gives the answer that it gave then', async () => {
    const zip = await readFile(new URL('fixtures/triage-v2.zip', import.meta.url));
    const saved = await engine.load(unzipModel(zip, 'triage-v2.zip'), model);
    const [answer] = await saved.predict(topicHistories(1, 5));
    expect(answer).toMatchObject({ label: 'heart', plausible: { labels: ['heart'] } });
    expect(answer.scores.heart).toBeCloseTo(0.978, 2);
  });

  test('a second engine is refused', async () => {
    await expect(Engine.open(testHost)).rejects.toThrow('open already');
  });
});
