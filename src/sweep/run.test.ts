import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test, vi } from 'vitest';
import { testHost } from '#test-host';
import * as checkpoints from '../model/checkpoint.ts';
import { fixture } from '../model/testing/fixtures.ts';
import { markedNotes } from '../tasks/concepts/testing/notes.ts';
import { Engine } from '../tasks/engine.ts';
import { topicNotes } from '../tasks/testing/notes.ts';
import type { Run } from '../tasks/types.ts';
import type { Axes } from './axes.ts';
import { planSweep } from './plan.ts';
import { readSweep, wasTried, type Sweep } from './record.ts';
import { runOfTrial, runSweep } from './run.ts';
import { standingsOf } from './standings.ts';
import { settingRows } from './rows.ts';
import type { SweepStore } from './store.ts';

const [BERT, DISTILBERT] = ['tiny-bert', 'tiny-distilbert'].map(fixture);
const NOTES = topicNotes(60).map((note, i) => ({ ...note, patient: String(i % 30) }));
const AXES: Axes = { method: ['head', 'lora'], model: [BERT], rank: [2], shots: [2, 4] };

let engine: Engine;
beforeAll(async () => {
  engine = await Engine.open(testHost, { device: 'cpu', precision: 'int8', threads: 1 });
  return () => engine.close();
});

const planOf = (axes: Axes = {}, documents = NOTES, epochs = 1) =>
  planSweep({ task: 'classify', documents, axes: { ...AXES, ...axes }, options: { epochs } });

class MemoryStore implements SweepStore {
  json?: string;
  best?: Run;
  models = new Map<number, Run>();
  read = async () => (this.json ? readSweep(JSON.parse(this.json), 'It') : undefined);
  write = async (sweep: Sweep) => void (this.json = JSON.stringify(sweep));
  findModel = async (trial: number) => this.models.get(trial);
  keepModel = async (trial: number, run: Run) => void this.models.set(trial, run);
  dropModel = async (trial: number) => void this.models.delete(trial);
  keepBest = async (run: Run) => void (this.best = run);
}

const scoresOf = ({ trials }: Sweep) => trials.map(({ result }) => result?.score.value);

test('trials share validation notes, and only the winner meets the test notes', async () => {
  const [plan, store] = [planOf({ seed: [0, 1] }), new MemoryStore()];
  const trained: object[] = [];
  const scored: unknown[] = [];
  const sweep = await runSweep(
    {
      hold: (name) => engine.hold(name),
      train: (...args) => (trained.push(...args[1]), engine.train(...args)),
      async load(files) {
        const model = await engine.load(files);
        const score = model.score.bind(model);
        model.score = (documents) => (scored.push(documents), score(documents));
        return model;
      },
    },
    plan,
    store,
  );
  const { train, validation, test } = plan.split;
  expect(scored).toEqual([...sweep.trials.map(() => validation), test]);
  expect(new Set(trained)).toEqual(new Set(train));
  const patients = [train, validation, test].flatMap((part) => [
    ...new Set(part.map(({ patient }) => patient)),
  ]);
  expect([patients.length, new Set(patients).size]).toEqual([30, 30]);

  const leaders = standingsOf(sweep).map(({ trial }) => trial);
  expect(sweep.winner!.trial).toBe(leaders[0]);
  expect(store.models.has(leaders[0])).toBe(true);
  expect(leaders.slice(0, 3)).toEqual(expect.arrayContaining([...store.models.keys()]));
  const model = await engine.load(store.best!.files);
  expect((await model.evaluate(test)).macroF1).toBe(sweep.winner!.test!.model.value);
  expect(model.summary.report.counts.test).toBe(test.length);
  model.dispose();
});

test('budgets and a stop cut a sweep, which then goes on to the same scores', async () => {
  const plan = planOf();
  const whole = await runSweep(engine, plan, new MemoryStore());
  const store = new MemoryStore();
  const tried = ({ trials }: Sweep) => trials.filter(wasTried).length;
  expect(tried(await runSweep(engine, plan, store, { minutes: 1e-9 }))).toBe(1);
  expect(tried(await runSweep(engine, plan, store, { minutes: 1e-9 }))).toBe(1);
  expect(tried(await runSweep(engine, plan, store, { trials: 3 }))).toBe(3);

  const [stop, tensors] = [new AbortController(), tf.memory().numTensors];
  const stopped = await runSweep(engine, plan, store, undefined, {
    signal: stop.signal,
    onProgress: ({ stage }) => stage === 'training' && stop.abort(),
  });
  expect([tried(stopped), tf.memory().numTensors]).toEqual([3, tensors]);
  expect(stopped.winner!.test).toBeDefined();
  const resumed = await runSweep(engine, plan, store);
  expect([scoresOf(resumed), resumed.winner]).toEqual([scoresOf(whole), whole.winner]);

  store.models.clear();
  const again = await runOfTrial(engine, plan, store, resumed.winner!.trial);
  expect(again.findings.test).toEqual(store.best!.findings.test);
});

test('loads each base once while trials take turns, and goes on past failures', async () => {
  const loadCheckpoint = vi.spyOn(checkpoints, 'loadCheckpoint');
  const plan = planOf({
    method: ['lora'],
    model: ['no/such', DISTILBERT, BERT],
    frozenLayers: [1, 9],
  });
  const store = new MemoryStore();
  const sweep = await runSweep(engine, plan, store);
  const loaded = loadCheckpoint.mock.calls.map(([{ name }]) => name);
  expect(loaded.filter((name) => name !== 'no/such')).toEqual([DISTILBERT, BERT]);
  for (const { setting, result, failure } of sweep.trials) {
    if (setting.model === 'no/such') expect(failure).toBeDefined();
    else if (setting.frozenLayers === 9) expect(failure).toMatch(/freezing 9 leaves none/);
    else expect(result!.parameters!.trainable).toBeGreaterThan(0);
  }
  expect(store.best!.summary.options.layers).toBe(1);
  const hopeless = runSweep(
    engine,
    planOf({ method: ['lora'], frozenLayers: [9] }),
    new MemoryStore(),
  );
  await expect(hopeless).rejects.toThrow(/^No trial succeeded.*freezing 9/);
});

test('refuses to go on with anything else, and leaves the sweep as it was', async () => {
  const store = new MemoryStore();
  await runSweep(engine, planOf(), store, { trials: 1 });
  const relabelled = NOTES.with(0, { ...NOTES[0], label: 'skin' });
  const refuses = async (plan = planOf(), other: string) => {
    const before = await store.read();
    await expect(runSweep(engine, plan, store)).rejects.toThrow(`had other ${other}`);
    expect(await store.read()).toEqual(before);
  };
  await refuses(planOf({}, relabelled), 'notes');
  await refuses(planOf({}, NOTES, 2), 'options');
  await refuses(planOf({ rank: [3] }), 'values');
  store.json = store.json!.replace('"int8"', '"f32"');
  await refuses(undefined, 'arithmetic');
  store.json = store.json.replace('"hash":"', '"hash":"0');
  await refuses(undefined, 'weights');
});

test('a mistyped base model or a hopeless grid leaves nothing in the way of the next try', async () => {
  const store = new MemoryStore();
  const mistyped = planOf({ method: ['baseline', 'lora'], model: ['no/such'] });
  await expect(runSweep(engine, mistyped, store)).rejects.toThrow();
  expect(store.json).toBeUndefined();
  const hopeless = planOf({ method: ['lora'], frozenLayers: [9] });
  await expect(runSweep(engine, hopeless, store)).rejects.toThrow('No trial succeeded');
  expect((await runSweep(engine, planOf(), store, { trials: 1 })).winner).toBeDefined();
});

test('longer lists add trials to a sweep, and keep its results', async () => {
  const store = new MemoryStore();
  const first = await runSweep(engine, planOf({ shots: [4] }), store);
  const plan = planOf({ shots: [2, 4], seed: [0, 1] });
  const grown = await runSweep(engine, plan, store, { trials: 3 });
  expect(grown.trials.slice(0, 2)).toEqual(first.trials);
  expect([grown.trials.length, grown.trials.filter(wasTried).length]).toEqual([8, 3]);
  expect(await store.read()).toEqual(grown);
});

test('says when the notes are too few', () => {
  expect(() => planOf({}, NOTES.slice(0, 12))).toThrow(/too few to set some aside/);
});

test('a task without classes is split by note, and ranked by its own score', async () => {
  const documents = [...markedNotes(30), { id: 'unmarked', text: 'fever' }];
  const plan = planSweep({
    task: 'concepts',
    documents,
    axes: { method: ['baseline'], shots: [1, 'all'] },
  });
  const store = new MemoryStore();
  const sweep = await runSweep(engine, plan, store);
  expect(sweep.counts).toEqual({ train: 20, validation: 5, test: 5 });
  expect(
    settingRows(sweep).map(({ shots, validationStrictF1 }) => [shots, validationStrictF1]),
  ).toEqual([
    [undefined, 1],
    [1, 0],
  ]);
  const model = (await engine.load(store.best!.files)).as('concepts');
  expect((await model.evaluate(plan.split.test)).microF1).toBe(sweep.winner!.test!.model.value);
  expect(() => model.as('qa')).toThrow('This is a concepts model');
  await expect(model.evaluate(documents.slice(-1))).rejects.toThrow('nothing to score');
  await expect(engine.load(store.best!.files, undefined, { rank: 2 })).rejects.toThrow(
    'does not take "rank"',
  );
  model.dispose();
});
