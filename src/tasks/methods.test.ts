import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { testHost } from '#test-host';
import { checkRoomToTune } from '../model/adapters/full.ts';
import * as checkpoints from '../model/checkpoint.ts';
import { fixture, tinyCheckpoint } from '../model/testing/fixtures.ts';
import { METHODS } from '../train/methods.ts';
import { unzipModel, zipModel } from './archive.ts';
import { Engine } from './engine.ts';
import type { RunState } from './run-state.ts';
import { readSavedTensors } from './saved-tensors.ts';
import { topicNotes } from './testing/notes.ts';
import type { ModelFiles, Monitor } from './types.ts';

let engine: Engine;
beforeAll(async () => {
  engine = await Engine.open(testHost, { device: 'cpu', threads: 1, precision: 'f32' });
  return () => engine.close();
});

/** The labels have nothing to do with the topics, so they can only be learned by heart. */
const arbitrary = topicNotes(16, 0, 6).map((note, i) => ({ ...note, label: `${i % 2}` }));

function train(options: object, notes = arbitrary, monitor?: Monitor) {
  const usual = { model: fixture('tiny-bert'), blend: 'never', holdout: 0, promptLength: 6 };
  return engine.train('classify', notes, { ...usual, ...options }, monitor);
}

async function load(files: ModelFiles) {
  const model = await engine.load(unzipModel(zipModel(files), 'model.zip'));
  onTestFinished(() => model.dispose());
  return model;
}

// The tiny BERT has a width of 40, an inner width of 72 and 2 blocks. Its head has 82 parameters.
const BLOCK = 4 * 40 * 41 + 72 * 41 + 40 * 73 + 4 * 40;
const BASE = 2 * BLOCK + (144 + 96 + 2 + 2) * 40;
const ALL = ['query', 'key', 'value', 'output', 'expand', 'contract'];
const CASES = [
  [{ method: 'lora', learningRate: 0.02 }, 2 * 2 * 8 * 80],
  [{ method: 'lora', learningRate: 0.02, modules: ALL, layers: 1 }, 8 * (4 * 80 + 2 * 112)],
  [{ method: 'lora', learningRate: 0.02, optimiser: 'adafactor' }, 2 * 2 * 8 * 80],
  [{ method: 'ia3', learningRate: 0.2 }, 2 * (40 + 40 + 72)],
  [{ method: 'prompt', learningRate: 0.3 }, 6 * 40],
  [{ method: 'p-tuning', learningRate: 0.05 }, 6 * 40 + 128 * 41 + 128 * 129 + 40 * 129],
  [{ method: 'prefix', learningRate: 0.3 }, 6 * 2 * 80],
  [{ method: 'full', learningRate: 0.003 }, BASE - 144 * 40],
  [{ method: 'full', learningRate: 0.003, layers: 1, optimiser: 'adafactor' }, BLOCK],
  [{ method: 'head' }, 0],
  [{ method: 'baseline' }, undefined],
] as const;

test('every method has a case', () => {
  expect(new Set(CASES.map(([{ method }]) => method))).toEqual(new Set(Object.keys(METHODS)));
});

test.each(CASES)('%j overfits, and reloads with the same answers', async (options, size) => {
  const notes = size ? arbitrary : topicNotes(18).filter(({ label }) => label !== 'skin');
  // The run scores the model that it has in memory on copies of the notes, spaced another way.
  const copies = notes.map((note) => ({
    ...note,
    id: `copy ${note.id}`,
    text: `${note.text} \u0000`,
    metadata: { part: 'test' },
  }));
  // A clock that races has the loss read at every step.
  let time = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (time += 1000));
  onTestFinished(() => clock.mockRestore());
  const marked = notes.map((note) => ({ ...note, metadata: { part: 'train' } }));
  const { summary, files, findings } = await train(
    { ...options, epochs: 60, splitColumn: 'part' },
    [...marked, ...copies],
  );
  const { scores, parameters, losses } = summary.report;
  expect(scores?.model).toMatchObject({ n: notes.length, accuracy: 1 });
  // The head starts out fitted, so a fall in the loss is the adapter's work.
  // Virtual tokens have little hold on a random model, whose attention is nearly even.
  const share = ['prompt', 'p-tuning', 'prefix'].includes(options.method) ? 0.9 : 0.2;
  const latest = losses.slice(-10).reduce((sum, { value }) => sum + value / 10, 0);
  if (size) expect(latest).toBeLessThan(share * losses[0].value);
  const added = options.method === 'full' ? 0 : (size ?? 0);
  expect(parameters).toEqual(
    size === undefined ? undefined : { trainable: size + 82, total: BASE + added + 82 },
  );

  const answers = await (await load(files)).predict(copies);
  expect(answers.map((answer) => Object.values(answer.scores))).toEqual(
    findings.test.map(({ probabilities }) => probabilities.map((p) => expect.closeTo(p, 5))),
  );
});

test('adapters share one loaded base, and leave it and each other as they were', async () => {
  const frozen = await load((await train({ method: 'head' })).files);
  const untouched = await frozen.predict(arbitrary);
  const loadCheckpoint = vi.spyOn(checkpoints, 'loadCheckpoint');

  const models = [];
  for (const method of ['full', 'lora', 'ia3', 'prompt', 'p-tuning', 'prefix', 'full']) {
    const { files } = await train({ method, epochs: 2, learningRate: 0.01, seed: models.length });
    const model = await load(files);
    models.push({ model, first: await model.predict(arbitrary) });
  }
  for (const { model, first } of models) expect(await model.predict(arbitrary)).toEqual(first);
  expect(new Set(models.map(({ first }) => first[0].scores[0])).size).toBe(models.length);
  expect(await frozen.predict(arbitrary)).toEqual(untouched);
  expect(loadCheckpoint).not.toHaveBeenCalled();
});

test.each(['p-tuning', 'prefix', 'full'])(
  '%s resumes to the same weights, and leaves no tensor behind',
  async (method) => {
    const options = { method, epochs: 4, optimiser: 'adafactor' };
    const states: RunState[] = [];
    const unbroken = await train(options, arbitrary, {
      onState: async (state) => void states.push(state),
    });
    const before = tf.memory().numTensors;
    const resume = states[0];
    expect(resume.loop.optimiser.steps).toBeLessThan(resume.steps);
    const { files } = await train(options, arbitrary, { resume });
    const name = method === 'full' ? 'tuned.safetensors' : 'adapter_model.safetensors';
    expect(files[name]).toEqual(unbroken.files[name]);
    (await engine.load(files)).dispose();
    expect(tf.memory().numTensors).toBe(before);
  },
);

test("a run's state holds LoRA's tensors in the order in which the modules were named", async () => {
  const onState = vi.fn<(state: RunState) => Promise<void>>();
  const { files } = await train({ modules: ['value', 'query'], epochs: 1 }, arbitrary, { onState });
  const { all } = await readSavedTensors(files, 'adapter_model.safetensors');
  const first = all['base_model.model.encoder.layer.0.attention.self.value.lora_A.weight'].values;
  expect(onState.mock.lastCall![0].loop.optimiser.values.slice(0, first.length)).toEqual(first);
});

test('a run does not resume from the state of one that began with another adapter', async () => {
  const onState = vi.fn<(state: RunState) => Promise<void>>();
  const { files: startFrom } = await train({ rank: 2, epochs: 1 });
  await train({ epochs: 1 }, arbitrary, { startFrom, onState });
  const [resume] = onState.mock.lastCall!;
  await train({ epochs: 1 }, arbitrary, { startFrom, resume });
  await expect(train({ epochs: 1 }, arbitrary, { resume })).rejects.toThrow(/had other/);
});

test("a template's options change nothing for another method", async () => {
  const given = { epochs: 2, verbalizer: 'manual', labelWords: '0=heart; 1=knee' };
  const [plain, other] = [await train({ epochs: 2 }), await train(given)];
  expect(other.files['head.safetensors']).toEqual(plain.files['head.safetensors']);
});

test("full fine-tuning saves no table of words, which would show the notes' vocabulary", async () => {
  const { files } = await train({ method: 'full', epochs: 1 });
  const names = Object.keys((await readSavedTensors(files, 'tuned.safetensors')).all);
  expect(names.filter((name) => name.endsWith('_embeddings.weight'))).toEqual([
    'embeddings.position_embeddings.weight',
    'embeddings.token_type_embeddings.weight',
  ]);
});

test('a model too large to fine-tune whole is refused, with the layers that fit', async () => {
  const checkpoint = await tinyCheckpoint();
  const config = { ...checkpoint.config, width: 1024, keyWidth: 1024, inner: 4096, layers: 24 };
  const large = { ...checkpoint, config: { ...config, headSize: 256 } };
  expect(() => checkRoomToTune(large)).toThrow(/302 million parameters.*layers to 8 or fewer/);
  expect(() => checkRoomToTune(large, 8)).not.toThrow();
});
