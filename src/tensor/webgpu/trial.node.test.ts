import { expect, test } from 'vitest';
import { testHost } from '#test-host';
import { openCpu } from '../cpu/open.ts';
import { openTestGpu } from '../testing/devices.ts';
import { agrees, runTrial } from '../trial.ts';

test('a correct GPU passes the trial by which auto chooses', { timeout: 300_000 }, async () => {
  const cpu = await openCpu(testHost);
  const truth = await runTrial('f32', 0, 1).finally(cpu.close);
  const gpu = await openTestGpu();
  expect(agrees(await runTrial('f32', 0, 1).finally(gpu.close), truth)).toBe(true);
});
