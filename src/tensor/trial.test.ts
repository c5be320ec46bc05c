import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { testHost } from '#test-host';
import { openCpu } from './cpu/open.ts';
import { agrees, runTrial } from './trial.ts';

test('the trial gives the same answer again, tells precisions apart, and leaves nothing', async () => {
  const cpu = await openCpu(testHost);
  try {
    const { numTensors } = tf.memory();
    const truth = await runTrial('f32', 0, 1);
    expect(agrees(await runTrial('f32', 0, 1), truth)).toBe(true);
    expect((await runTrial('int8', 0, 1)).answer).not.toEqual(truth.answer);
    expect(tf.memory().numTensors).toBe(numTensors);
  } finally {
    cpu.close();
  }
});
