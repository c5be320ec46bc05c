import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => {
  vi.doUnmock('node:module');
  vi.resetModules();
});

test('opens Dawn twice, and lets go of it each time', async () => {
  const { openDawn } = await import('./gpu.ts');
  for (let i = 0; i < 2; i++) {
    const platform = await openDawn();
    expect(await platform?.gpu.requestAdapter()).toBeTruthy();
    expect(navigator.gpu).toBe(platform?.gpu);
    platform?.release();
    expect(navigator.gpu).toBeUndefined();
  }
});

test('gives nothing when the package does not load', async () => {
  vi.doMock('node:module', () => ({ createRequire: () => ({ resolve: () => 'absent.js' }) }));
  const { openDawn } = await import('./gpu.ts');
  expect(await openDawn()).toBeUndefined();
});
