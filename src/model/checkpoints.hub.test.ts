import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import { openCpu } from '../tensor/cpu/open.ts';
import { evaluate, expectClose } from '../tensor/testing/compare.ts';
import { loadCheckpoint } from './checkpoint.ts';
import { encode } from './encoder.ts';
import checkpoints from './fixtures/checkpoints.json';
import { generate } from './generation/generate.ts';
import { hasLanguageHead, loadLanguageHead } from './heads/language.ts';
import { loadTaskHead, type HeadKind } from './heads/task.ts';
import { enclose } from './sequence.ts';

interface Entry {
  model: string;
  text: string;
  ids: number[];
  /** The first 4 values of every token's. */
  states: number[];
  mean: number[];
  kind?: string;
  labels?: string[];
  /** The ids whose logits a language head gave. */
  chosen?: number[];
  logits?: number[];
  written?: number[];
}

beforeAll(async () => (await openCpu(testHost)).close);

async function expectValues(compute: () => tf.Tensor, values: number[], name: string) {
  const found = await evaluate(() => tf.reshape(compute(), [-1]));
  expectClose(found, { shape: [values.length], values: Float32Array.from(values) }, name);
}

test.each<Entry>(checkpoints)('$model matches Transformers', async (entry) => {
  const checkpoint = await loadCheckpoint(await testHost.checkpoint(entry.model), 'f32');
  onTestFinished(() => checkpoint.weights.dispose());
  const window = checkpoint.tokenizer.encode(entry.text).ids;
  expect([...enclose(checkpoint, window).ids]).toEqual(entry.ids);
  const states = encode({ checkpoint }, [window]);
  await expectValues(() => tf.slice(states, [0, 0], [-1, 4]), entry.states, 'states');
  await expectValues(() => tf.mean(states, 0), entry.mean, 'mean');

  expect(hasLanguageHead(checkpoint)).toBe(entry.kind === 'language');
  if (entry.kind === 'language') {
    const head = await loadLanguageHead(checkpoint);
    onTestFinished(() => head.dispose());
    await expectValues(() => head.logits(states, entry.chosen), entry.logits!, 'logits');
    if (!entry.written) return;
    const [{ ids }] = await generate({ checkpoint }, head, [window], {
      maxTokens: entry.written.length,
    });
    expect(ids).toEqual(entry.written);
  } else if (entry.kind) {
    const head = await loadTaskHead(checkpoint, entry.kind as HeadKind);
    expect(head.labels).toEqual(entry.labels);
    await expectValues(() => head.logits(states, [entry.ids.length]), entry.logits!, 'logits');
  }
});
