import { expect, test, vi } from 'vitest';
import * as devices from '../tensor/device.ts';
import type { DeviceHost } from '../tensor/host.ts';
import * as trials from '../tensor/trial.ts';
import { deviceSpeed, testComputer } from './measure.ts';
import { TRIAL_WORK } from './work.ts';

const CPU = { kind: 'cpu', description: 'CPU, 2 threads' } as const;
const GPU = { kind: 'webgpu', description: 'WebGPU, acme' } as const;
const CARD = { info: { vendor: 'acme' } };

/** A pretend computer, whose CPU answers 1 in one second with int8, and in two with f32. */
function computer(adapter: object | null, onGpu?: { answer: number; seconds: number }) {
  const memo = new Map<string, string>();
  const gpu = { requestAdapter: async () => adapter } as GPU;
  const host: DeviceHost = {
    cores: 2,
    gpu: async () => ({ gpu, release() {} }),
    memo: { get: async (key) => memo.get(key), set: async (key, text) => void memo.set(key, text) },
  };
  let open: string | undefined;
  vi.spyOn(devices, 'openDevice').mockImplementation(async (_, { device }) => {
    expect(open).toBeUndefined();
    open = device;
    return { info: device === 'cpu' ? CPU : GPU, close: () => (open = undefined) };
  });
  vi.spyOn(trials, 'runTrial').mockImplementation(async (precision) => {
    const trial = open === 'webgpu' ? onGpu : { answer: 1, seconds: precision === 'int8' ? 1 : 2 };
    if (!trial) throw new Error('The device was lost.');
    return { answer: Float32Array.of(trial.answer), seconds: trial.seconds };
  });
  return host;
}

const run = (host: DeviceHost) => testComputer(host, undefined, async () => {});

test.each([
  ['right', 'webgpu', { answer: 1, seconds: 0.5 }],
  ['right', 'cpu', { answer: 1, seconds: 1.5 }],
  ['wrong', 'cpu', { answer: 2, seconds: 0.5 }],
  ['failed', 'cpu', undefined],
])('a GPU is reported as %s, and auto then takes %s', async (state, kind, trial) => {
  const host = computer(CARD, trial);
  expect((await run(host)).gpu).toMatchObject({ state, description: GPU.description });
  const open = (device: 'cpu' | 'webgpu') => () => devices.openDevice(host, { device });
  expect((await devices.chooseDevice(host.memo, open('cpu'), open('webgpu'))).info.kind).toBe(kind);
  expect(trials.runTrial).toHaveBeenCalledTimes(3);
});

test.each([
  ['no-adapter', null],
  ['software', { info: { isFallbackAdapter: true } }],
])('with %s, only the CPU is timed', async (state, adapter) => {
  expect((await run(computer(adapter))).gpu.state).toBe(state);
  expect(devices.openDevice).toHaveBeenCalledOnce();
});

test('estimates use the speeds of the test, and time any other device once', async () => {
  const host = computer(CARD, { answer: 1, seconds: 0.5 });
  await run(host);
  expect(await deviceSpeed(host, CPU, 'int8')).toBe(TRIAL_WORK);
  expect(await deviceSpeed(host, CPU, 'f32')).toBe(TRIAL_WORK / 2);
  expect(await deviceSpeed(host, GPU, 'f32')).toBe(TRIAL_WORK * 2);
  expect(trials.runTrial).toHaveBeenCalledTimes(3);
  const other = { ...CPU, description: 'CPU, 1 thread' };
  expect(await deviceSpeed(host, other, 'int8')).toBe(await deviceSpeed(host, other, 'int8'));
  expect(trials.runTrial).toHaveBeenCalledTimes(4);
});
