import * as tf from '@tensorflow/tfjs';
import { expect, test, vi } from 'vitest';
import { testHost } from '#test-host';
import { evaluate } from '../testing/compare.ts';
import { openTestGpu } from '../testing/devices.ts';
import { describeAdapter, openWebGpu } from './open.ts';

test('opens again after it was closed', async () => {
  for (const value of [1, 2]) {
    const device = await openTestGpu();
    expect(device.info.kind).toBe('webgpu');
    expect(tf.getBackend()).toBe('webgpu');
    expect((await evaluate(() => tf.scalar(value).mul(3))).values[0]).toBe(3 * value);
    device.close();
  }
});

test('a platform without WebGPU gives nothing', async () => {
  const host = { ...testHost, gpu: async () => undefined };
  expect(await openWebGpu(host, { allowSoftware: true })).toBeUndefined();
});

function hostWith(adapter: unknown) {
  const release = vi.fn();
  const gpu = { requestAdapter: async () => adapter } as GPU;
  return { host: { ...testHost, gpu: async () => ({ gpu, release }) }, release };
}

test.each([
  ['no adapter', null],
  ['a fallback adapter', { info: { isFallbackAdapter: true } }],
  ['an unmarked software adapter', { info: { description: 'llvmpipe (LLVM 15)' } }],
])('%s gives nothing, and releases the platform', async (_name, adapter) => {
  const { host, release } = hostWith(adapter);
  expect(await openWebGpu(host, { allowSoftware: false })).toBeUndefined();
  expect(release).toHaveBeenCalledOnce();
});

test('an adapter that refuses a device releases the platform', async () => {
  const requestDevice = () => Promise.reject(new Error('refused'));
  const { host, release } = hostWith({ limits: {}, requestDevice });
  await expect(openWebGpu(host, { allowSoftware: false })).rejects.toThrow('refused');
  expect(release).toHaveBeenCalledOnce();
});

test.each([
  [undefined, 'WebGPU, unnamed adapter'],
  [{ vendor: 'apple', architecture: 'metal-3' }, 'WebGPU, apple metal-3'],
  [{ vendor: 'google', architecture: 'swiftshader' }, 'WebGPU, google swiftshader (software)'],
])('describes %j', (info, description) => {
  expect(describeAdapter(info).description).toBe(description);
});
