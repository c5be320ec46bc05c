import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => {
  vi.doUnmock('node:module');
  vi.resetModules();
});

test('opens again and again, whenever garbage is collected', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const { openDawn } = await import('./gpu.ts');
  const openAndClose = async () => {
    const platform = await openDawn();
    expect(navigator.gpu).toBe(platform.gpu);
    const device = await (await platform.gpu.requestAdapter()).requestDevice();
    const lost = device.lost;
    device.destroy();
    platform.release();
    expect(navigator.gpu).toBeUndefined();
    return { lost };
  };
  for (let i = 0; i < 4; i++) {
    const { lost } = await openAndClose();
    collect();
    await setTimeout(1);
    expect((await lost).reason).toBe('destroyed');
  }
});

test('gives nothing when the package does not load', async () => {
  vi.doMock('node:module', () => ({ createRequire: () => ({ resolve: () => 'absent.js' }) }));
  const { openDawn } = await import('./gpu.ts');
  expect(await openDawn()).toBeUndefined();
});
