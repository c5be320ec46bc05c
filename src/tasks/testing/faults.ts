/** A short run of every kind, and ways to make the device fail under it. */
import * as tf from '@tensorflow/tfjs';
import { onTestFinished, vi } from 'vitest';
import { testHost } from '#test-host';
import { headedSource } from '../../model/heads/testing/headed.ts';
import { fixture } from '../../model/testing/fixtures.ts';
import { planSweep } from '../../sweep/plan.ts';
import { runSweep } from '../../sweep/run.ts';
import type { SweepStore } from '../../sweep/store.ts';
import type { CpuBackend } from '../../tensor/cpu/backend.ts';
import { CpuKernels } from '../../tensor/cpu/kernels.ts';
import { openCpu } from '../../tensor/cpu/open.ts';
import { DeviceFault } from '../../tensor/faults.ts';
import type { DeviceOptions } from '../../tensor/options.ts';
import type { GpuBackend } from '../../tensor/webgpu/backend.ts';
import { GpuCheck } from '../../tensor/webgpu/check.ts';
import * as adapters from '../../tensor/webgpu/open.ts';
import { markedNotes } from '../concepts/testing/notes.ts';
import { Engine, type EngineHost } from '../engine.ts';
import { pretrain } from '../pretrain/pretrain.ts';
import { topicNotes as plainNotes } from '../pretrain/testing/notes.ts';
import { sitedNotes } from '../qa/testing/notes.ts';
import { markedPairs } from '../relations/pairs/testing/pairs.ts';
import { eventNotes } from '../relations/testing/notes.ts';
import { topicHistories } from '../triage/testing/histories.ts';
import type { Monitor } from '../types.ts';
import { topicNotes } from './notes.ts';

export const BERT = fixture('tiny-bert');

const classes = [
  { name: 'Chest', phrases: ['heart'] },
  { name: 'Knee', phrases: ['hip'] },
];
const pain = { name: 'pain', title: 'Pain', question: 'Where?', synonyms: ['pain'], classes };
const pack = {
  name: 'pack.json',
  blob: new Blob([JSON.stringify({ formatVersion: 1, title: 'Clinic', features: [pain] })]),
};
const reports = Array.from({ length: 8 }, (_, i) => ({
  id: String(i),
  text: `Pain in the ${i % 2 ? 'knee' : 'chest'}. Day ${i}`,
  label: i % 2 ? 'Knee' : 'Chest',
}));

const training =
  (task, documents, options = {}) =>
  async (engine: Engine, monitor?: Monitor) => {
    const all = { model: BERT, epochs: 1, holdout: 0, ...options };
    const { files, summary } = await engine.train(task, documents, all, monitor);
    return { files, report: summary.report };
  };

export const RUNS = {
  classify: training('classify', topicNotes(24), { blend: 'never' }),
  triage: training('triage', topicHistories(9), { sampleTokens: 32, batchSize: 4 }),
  concepts: training('concepts', markedNotes(4), { batchSize: 2 }),
  qa: training('qa', sitedNotes(4), { model: 'bert-answer', batchSize: 2 }),
  relations: training('relations', eventNotes(6), { window: 24 }),
  'relations of pairs': training('relations', markedPairs(12)),
  'relations by a decoder': training('relations', eventNotes(4), { model: 'llama-language' }),
  features: training('features', reports, { model: 'bert-answer', pack }),
  pretraining: (engine: Engine, monitor?: Monitor) => {
    const options = { model: 'bert-language', batchSize: 2, steps: 3 };
    return pretrain(engine, plainNotes(10), options, monitor);
  },
};

/** Open until the test ends, with a memo of its own. */
export async function watchedEngine(options: DeviceOptions, changes: Partial<EngineHost> = {}) {
  const told: string[] = [];
  const remembered = new Map<string, string>();
  const host: EngineHost = {
    ...testHost,
    memo: {
      get: async (key) => remembered.get(key),
      set: async (key, value) => void remembered.set(key, value),
    },
    checkpoint: (name) => (name === BERT ? testHost.checkpoint(name) : headedSource(name)),
    onRecovery: ({ message }) => told.push(message),
    ...changes,
  };
  const engine = await Engine.open(host, { threads: 1, ...options });
  onTestFinished(() => engine.close());
  return { engine, told, remembered };
}

export const cpu = () => tf.backend() as CpuBackend;
export const gpu = () => tf.backend() as GpuBackend;

export function beforeKernel(name: 'adamW' | 'pool', act: (...args) => unknown) {
  const kernel = CpuKernels.prototype[name];
  return vi.spyOn(CpuKernels.prototype, name).mockImplementation(function (...args) {
    act(...args);
    kernel.apply(this, args);
  });
}

/** Stops the heap from growing, and fills all of it but `bytes`. The function undoes that. */
export function leaveRoom(bytes: number) {
  const { heap } = cpu().pool;
  const room = heap.allocate(bytes);
  const grow = vi.spyOn(heap.memory, 'grow').mockImplementation(() => {
    throw new RangeError('WebAssembly.Memory.grow(): Unable to grow instance memory');
  });
  const ballast: number[] = [];
  for (let size = 2 ** 24; size >= 64;) {
    try {
      ballast.push(heap.allocate(size));
    } catch {
      size /= 2;
    }
  }
  heap.free(room);
  return () => {
    grow.mockRestore();
    for (const block of ballast) heap.free(block);
  };
}

/** Stores nothing. */
export function sweepTwoRanks(engine: Engine, monitor = {}) {
  const nothing = async () => undefined;
  const store: SweepStore = {
    read: nothing,
    write: nothing,
    findModel: nothing,
    keepModel: nothing,
    dropModel: nothing,
  };
  const axes = { method: ['lora'], model: [BERT], rank: [2, 4] };
  const plan = planSweep({
    task: 'classify',
    documents: topicNotes(45),
    axes,
    options: { epochs: 1 },
  });
  return runSweep(engine, plan, store, {}, monitor);
}

/**
 * Has the CPU stand in for a graphics card, since a software one takes seconds to open. While
 * `card.fault` is set, reads and checks on it fail with that, until it is opened again.
 * @param lives How many times it can be opened.
 */
export function pretendCard(lives = Infinity) {
  const card = { fault: undefined as Error | undefined, isOpen: false };
  const check = async () => {
    if (card.isOpen && card.fault) throw card.fault;
  };
  vi.spyOn(adapters, 'openWebGpu').mockImplementation(async (host) => {
    if (lives-- <= 0) return undefined;
    const device = await openCpu(host, { threads: 1 });
    Object.assign(card, { fault: undefined, isOpen: true });
    const read = cpu().read.bind(cpu());
    cpu().read = (dataId) => check().then(() => read(dataId));
    const close = () => {
      card.isOpen = false;
      device.close();
    };
    return { info: { kind: 'webgpu', description: 'WebGPU, pretend' }, close };
  });
  vi.spyOn(GpuCheck, 'prepare').mockResolvedValue({ run: check } as GpuCheck);
  return card;
}

export const LOST = new DeviceFault('lost', 'The graphics card stopped responding.');
