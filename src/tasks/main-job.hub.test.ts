import { expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import { realNotes } from '../text/testing/real-notes.ts';
import { Engine } from './engine.ts';

test('16 shots of mtsamples, with defaults, reach a macro-F1 of 0.83 and beat the baseline', async () => {
  const engine = await Engine.open(testHost, { device: 'cpu' });
  onTestFinished(() => engine.close());
  const { files } = await engine.train('classify', await realNotes('mtsamples', 'train.csv'), {
    shots: 16,
    holdout: 0,
  });
  const { macroF1, baseline } = await (
    await engine.load(files)
  ).evaluate(await realNotes('mtsamples', 'test.csv'));
  expect(macroF1).toBeGreaterThanOrEqual(0.83);
  expect(macroF1).toBeGreaterThan(baseline.macroF1);
});
