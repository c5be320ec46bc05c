import { Worker } from 'node:worker_threads';
import * as tf from '@tensorflow/tfjs';
import { describe, expect, test, vi } from 'vitest';
import { testHost } from '#test-host';
import { writeSafetensors } from '../model/safetensors.ts';
import { WEIGHTS_FILE } from '../model/source.ts';
import { fixtureTensors } from '../model/testing/fixtures.ts';
import { CpuKernels } from '../tensor/cpu/kernels.ts';
import { batchTokens } from '../tensor/device.ts';
import { outOfMemory } from '../tensor/faults.ts';
import { Optimiser } from '../train/optimiser.ts';
import type { RunState } from './run-state.ts';
import {
  beforeKernel,
  BERT,
  cpu,
  leaveRoom,
  RUNS,
  sweepTwoRanks,
  watchedEngine,
} from './testing/faults.ts';
import { topicNotes } from './testing/notes.ts';

const INT8 = { device: 'cpu', precision: 'int8' } as const;
const SMALLER = 'Memory ran short, so Bedside took smaller batches.';
const LONG_NOTES = topicNotes(24, 0, 60);
const EVERY_RUN = Object.entries(RUNS);

const inUse = () => [tf.memory().numTensors, cpu().pool.heap['sizes'].size];

describe('memory', () => {
  test('training and prediction go on in smaller batches when the heap cannot grow', async () => {
    const { engine, told } = await watchedEngine(INT8);
    const options = { model: BERT, epochs: 2, holdout: 0, blend: 'never' };
    const usual = await engine.train('classify', LONG_NOTES, options);
    const model = await engine.load(usual.files);
    const answers = await model.predict(LONG_NOTES);

    leaveRoom(600_000);
    expect(await model.predict(LONG_NOTES)).toEqual(answers);
    expect(told).toEqual([SMALLER]);
    const { summary, files } = await engine.train('classify', LONG_NOTES, options);
    expect(summary.report.warnings).toContain(SMALLER);
    expect((await (await engine.load(files)).evaluate(LONG_NOTES)).accuracy).toBeGreaterThan(0.9);
  });

  test.each(EVERY_RUN)('%s says what to change, and leaves nothing behind', async (_, run) => {
    const { engine } = await watchedEngine(INT8);
    const { heap } = cpu().pool;
    const allocate = heap.allocate.bind(heap);
    let left = Infinity;
    const spy = vi.spyOn(heap, 'allocate').mockImplementation((size) => {
      if (left-- <= 0) throw outOfMemory(undefined);
      return allocate(size);
    });
    await run(engine);
    spy.mockClear();
    const { files } = await run(engine);
    const [needed, before] = [spy.mock.calls.length, inUse()];
    for (const share of [0.2, 0.6, 0.99]) {
      left = Math.floor(share * needed);
      await expect(run(engine)).rejects.toThrow(/^Memory ran out.*choose a smaller model/);
      expect(inUse()).toEqual(before);
    }
    left = Infinity;
    expect(batchTokens()).toBe(1024);
    const again = (await run(engine)).files;
    const weights = Object.keys(files).filter((name) => name.endsWith('.safetensors'));
    expect(weights).not.toEqual([]);
    for (const name of weights) expect(Buffer.compare(again[name], files[name])).toBe(0);
  });

  test.each(['f32', 'int8'] as const)(
    'a base model that does not fit in %s is named',
    async (precision) => {
      const { engine, told } = await watchedEngine({ device: 'cpu', precision });
      const before = inUse();
      const giveBack = leaveRoom(60_000);
      await expect(engine.embed(['pain'], BERT)).rejects.toThrow(
        /^Memory ran out while .*tiny-bert was loading; choose .*a smaller model/,
      );
      giveBack();
      // The threads' scratch stays.
      expect([inUse()[0], told]).toEqual([before[0], []]);
      expect(await engine.embed(['pain'], BERT)).toHaveLength(1);
    },
  );

  test('an array that cannot be had counts as memory running out', async () => {
    const { engine, told } = await watchedEngine(INT8);
    const greedy = () => new ArrayBuffer(2 ** 52) as never;
    vi.spyOn(CpuKernels.prototype, 'adamW').mockImplementationOnce(greedy);
    // A state that there is no room to copy is passed over.
    vi.spyOn(Optimiser.prototype, 'state').mockImplementation(async () => greedy());
    const { report } = await RUNS.classify(engine, { onState: async () => {} });
    expect([report.ending, told]).toEqual(['finished', [SMALLER]]);
  });
});

describe('numbers that are not finite', () => {
  /** Spoils a gradient of the update that `when` picks. */
  function spoilUpdate(when: (step: number) => boolean, value = NaN) {
    return beforeKernel('adamW', (_values, gradients, _means, _squares, { step }) => {
      if (when(step)) cpu().floats(gradients)[0] = value;
    });
  }

  test.each(EVERY_RUN)('%s hands out no such state or model, in int8', async (_, run) => {
    const { engine } = await watchedEngine(INT8);
    let spoiled = 0;
    const updates = spoilUpdate((step) => step === spoiled);
    await run(engine);
    const [last, before] = [updates.mock.lastCall![4].step, inUse()];
    const states: RunState[] = [];
    // After the last update, no loss is left to show it.
    for (spoiled of [1, last]) {
      const monitor = spoiled === 1 ? { onState: async (state) => void states.push(state) } : {};
      await expect(run(engine, monitor)).rejects.toThrow(
        /^Training diverged by step \d+; choose a lower learning rate/,
      );
      expect(inUse()).toEqual(before);
    }
    expect(states).toEqual([]);
  });

  test('a base model with a weight that is not finite gives no answer', async () => {
    const source = await testHost.checkpoint(BERT);
    const tensors = await fixtureTensors(`tiny-bert/${WEIGHTS_FILE}`);
    const key = Object.keys(tensors).find((each) => each.endsWith('query.weight'))!;
    tensors[key].values[5] = NaN;
    const weights = new Blob([writeSafetensors(tensors)]);
    const checkpoint = async (name: string) => ({
      name,
      hash: async () => name,
      open: async (file: string) => (file === WEIGHTS_FILE ? weights : source.open(file)),
    });
    const { engine } = await watchedEngine(INT8, { checkpoint });
    await expect(engine.embed(['pain'], BERT)).rejects.toThrow('its weights may be damaged');
    await expect(RUNS.classify(engine)).rejects.toThrow('its weights may be damaged');
  });

  test('a sweep goes on with its other trials', async () => {
    const { engine } = await watchedEngine(INT8);
    let runs = 0;
    spoilUpdate((step) => step === 1 && ++runs === 1, Infinity);
    const { trials, winner } = await sweepTwoRanks(engine);
    expect(trials.flatMap(({ failure }) => failure ?? [])).toEqual([
      expect.stringContaining('diverged'),
    ]);
    expect(trials.filter(({ result }) => result)).toHaveLength(trials.length - 1);
    expect(winner).toBeDefined();
  });
});

describe('threads', () => {
  const RESTARTED = 'A CPU thread failed, so Bedside restarted its threads.';

  test('a kernel that traps is run again on fresh memory, and reported if it traps again', async () => {
    const { engine, told } = await watchedEngine({ ...INT8, threads: 2 });
    const vectors = await engine.embed(['chest pain'], BERT);
    const trap = () => cpu().pool.run('add', { size: 64, grain: 4 }, 2 ** 31, 2 ** 31, 2 ** 31);
    const spy = vi.spyOn(CpuKernels.prototype, 'pool').mockImplementationOnce(trap);
    expect([await engine.embed(['chest pain'], BERT), told]).toEqual([vectors, [RESTARTED]]);
    spy.mockImplementation(trap);
    await expect(engine.embed(['chest pain'], BERT)).rejects.toThrow('The add kernel failed');
    spy.mockRestore();
    expect(await engine.embed(['chest pain'], BERT)).toEqual(vectors);
  });

  test('a thread that dies with a task in hand does not hang the run', async () => {
    const { engine, told } = await watchedEngine({ ...INT8, threads: 2 });
    const unbroken = await RUNS.classify(engine);
    const board = cpu().pool['board'];
    const drain = board['drain'].bind(board);
    const onState = async () => {
      // It leaves a task that is claimed and never finished. The wait for it passes quickly.
      vi.spyOn(board as never, 'drain').mockImplementationOnce(() => {
        drain();
        Atomics.add(board['counters'], 32, 1);
        let now = performance.now();
        const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
        queueMicrotask(() => clock.mockRestore());
      });
    };
    const { files } = await RUNS.classify(engine, { onState });
    expect(told).toEqual([RESTARTED]);
    expect(files['adapter_model.safetensors']).toEqual(unbroken.files['adapter_model.safetensors']);
  });

  test('threads that cannot start, or that end, leave their work to the rest', async () => {
    const spawn = (start) =>
      start.thread === 2 ? Promise.reject(new Error()) : testHost.spawn!(start);
    const started = vi.spyOn(Worker.prototype, 'unref');
    const { engine, told } = await watchedEngine({ ...INT8, threads: 3 }, { spawn });
    expect(told).toEqual(['A CPU thread could not start, so Bedside went on with 2 threads.']);
    expect(engine.device.description).toBe('CPU, 2 threads');
    const texts = LONG_NOTES.map(({ text }) => text);
    const vectors = await engine.embed(texts, BERT);
    const [worker] = started.mock.contexts as Worker[];
    worker.emit('error', new Error('out of memory'));
    await worker.terminate();
    expect(await engine.embed(texts, BERT)).toEqual(vectors);
  });
});
