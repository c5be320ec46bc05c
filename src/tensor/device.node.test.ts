import { expect, test, vi } from 'vitest';
import { testHost } from '#test-host';
import { chooseDevice, openDevice } from './device.ts';
import type { OpenDevice } from './host.ts';
import * as trials from './trial.ts';

/** Pretend devices, of which the CPU answers 1 in one second. */
function computer(gpuTrial: () => { answer: number; seconds: number }) {
  const remembered = new Map<string, string>();
  const memo = {
    get: async (key: string) => remembered.get(key),
    set: async (key: string, value: string) => void remembered.set(key, value),
  };
  const open = new Set<string>();
  const device = (kind: 'cpu' | 'webgpu') => async (): Promise<OpenDevice> => {
    expect(open.size).toBe(0);
    open.add(kind);
    return { info: { kind, description: kind }, close: () => open.delete(kind) };
  };
  vi.spyOn(trials, 'runTrial').mockImplementation(async () => {
    const { answer, seconds } = open.has('cpu') ? { answer: 1, seconds: 1 } : gpuTrial();
    return { answer: Float32Array.of(answer), seconds };
  });
  return async () => {
    const chosen = await chooseDevice(memo, device('cpu'), device('webgpu'));
    chosen.close();
    return chosen.info.kind;
  };
}

test.each([
  ['right and fast', { answer: 1, seconds: 0.5 }, 'webgpu'],
  ['right and slow', { answer: 1, seconds: 2 }, 'cpu'],
  ['wrong and fast', { answer: 1.01, seconds: 0.5 }, 'cpu'],
  ['not a number', { answer: NaN, seconds: 0.5 }, 'cpu'],
])('a GPU that is %s is judged once', async (_, trial, kind) => {
  const gpuTrial = vi.fn(() => trial);
  const choose = computer(gpuTrial);
  expect([await choose(), await choose()]).toEqual([kind, kind]);
  expect(gpuTrial).toHaveBeenCalledOnce();
});

test('a GPU that fails its trial is passed over', async () => {
  const choose = computer(() => {
    throw new Error('The device was lost.');
  });
  expect(await choose()).toBe('cpu');
});

test('auto never takes the software adapter, which webgpu does by name', async () => {
  for (const [device, kind] of [
    ['auto', 'cpu'],
    ['webgpu', 'webgpu'],
  ] as const) {
    const opened = await openDevice(testHost, { device });
    opened.close();
    expect(opened.info.kind).toBe(kind);
  }
});
