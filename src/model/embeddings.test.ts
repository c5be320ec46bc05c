import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { onEveryCpu, onEveryDevice } from '../tensor/testing/devices.ts';
import { dot } from '../train/logistic-math.ts';
import { embedTexts } from './embeddings.ts';
import expected from './fixtures/expected.json';
import { tinyCheckpoint } from './testing/fixtures.ts';

const names = Object.keys(expected.embeddings) as (keyof typeof expected.embeddings)[];
const long = expected.texts.join(' ').repeat(4);

onEveryDevice(() => {
  test.each(names)("%s gives Transformers' embeddings", async (name) => {
    const found = await embedTexts({ checkpoint: await tinyCheckpoint(name) }, expected.texts);
    expected.embeddings[name].forEach((truth, i) => {
      expect(Math.hypot(...found[i].map((value, j) => value - truth[j]))).toBeLessThan(2e-5);
    });
  });

  test('the end of a text longer than the encoder counts', async () => {
    const encoder = { checkpoint: await tinyCheckpoint() };
    const [a, b] = await embedTexts(encoder, [`${long} fever`, `${long} rash`]);
    expect(dot(a, b)).toBeLessThan(1 - 1e-6);
  });

  test('an empty text has a unit vector, and no tensor is left behind', async () => {
    const encoder = { checkpoint: await tinyCheckpoint() };
    const before = tf.memory().numTensors;
    const [empty] = await embedTexts(encoder, ['']);
    expect(dot(empty, empty)).toBeCloseTo(1, 5);
    expect(tf.memory().numTensors).toBe(before);
  });
});

onEveryCpu(() => {
  test.each(names)('quantised %s stays close', async (name) => {
    const found = await embedTexts(
      { checkpoint: await tinyCheckpoint(name, 'int8') },
      expected.texts,
    );
    expected.embeddings[name].forEach((truth, i) =>
      expect(dot(found[i], truth)).toBeGreaterThan(0.999),
    );
  });

  test.each(['f32', 'int8'] as const)(
    "in %s, a text's vector does not depend on its batch",
    async (precision) => {
      const encoder = { checkpoint: await tinyCheckpoint('tiny-bert', precision) };
      const texts = [long, ...expected.texts, long.repeat(5)];
      const together = await embedTexts(encoder, texts);
      for (const [i, text] of texts.entries())
        expect((await embedTexts(encoder, [text]))[0]).toEqual(together[i]);
    },
  );
});
