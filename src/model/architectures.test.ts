import * as tf from '@tensorflow/tfjs';
import { expect, onTestFinished, test } from 'vitest';
import { Random } from '../random.ts';
import { differentiate } from '../tensor/tape.ts';
import { expectClose, read, toTensor } from '../tensor/testing/compare.ts';
import { onEveryCpu, onEveryDevice } from '../tensor/testing/devices.ts';
import { dot } from '../train/logistic-math.ts';
import { ARCHITECTURES } from './architectures.ts';
import type { Checkpoint } from './checkpoint.ts';
import { embedTexts } from './embeddings.ts';
import { encode, longestWindow, type Encoder, type Window } from './encoder.ts';
import expected from './fixtures/expected.json';
import { checkpointTensors, linearModules } from './modules.ts';
import type { StoredTensors } from './safetensors.ts';
import { pair } from './sequence.ts';
import { hooked } from './testing/adapters.ts';
import { fixtureTensors, tinyCheckpoint } from './testing/fixtures.ts';

/** TinyBERT is a BERT with heads of 26. */
const names = [...ARCHITECTURES.keys(), 'tinybert'].map((type) => `tiny-${type}`);

/** A checkpoint, with what scripts/fixtures/encoder.py gave it and got from it. */
async function reference(name: string) {
  const checkpoint = await tinyCheckpoint(name);
  const truth = await fixtureTensors(`${name}-gradients.safetensors`);
  const texts = [expected.texts[0], name === 'tiny-mpnet' ? expected.longest : expected.texts[1]];
  return { checkpoint, truth, windows: texts.map((text) => checkpoint.tokenizer.encode(text).ids) };
}

function onDevice(stored: StoredTensors, keys: string[]) {
  const tensors = Object.fromEntries(keys.map((key) => [key, toTensor(stored[key])]));
  onTestFinished(() => tf.dispose(tensors));
  return tensors as Record<string, tf.Tensor2D>;
}

function withLora(checkpoint: Checkpoint, truth: StoredTensors, lowestLayer = 0, dropoutRate = 0) {
  const modules = linearModules(checkpoint.config).filter(({ layer }) => layer >= lowestLayer);
  const tensors = onDevice(
    truth,
    modules.flatMap(({ name }) => [`${name}.lora_A`, `${name}.lora_B`]),
  );
  const lowRank = (name: string) => {
    const [down, up] = [tensors[`${name}.lora_A`], tensors[`${name}.lora_B`]];
    return down && { down, up, scale: 2, dropoutRate };
  };
  return { checkpoint, adapter: hooked({ tensors, lowestLayer, lowRank }) };
}

/** The states, and by each tensor's key the gradient of their product with the probe. */
async function probed(encoder: Required<Encoder>, windows: Window[], truth: StoredTensors) {
  const { tensors } = encoder.adapter;
  const found = tf.tidy(() => {
    const loss = () =>
      tf.mean<tf.Scalar>(tf.sum(tf.mul(encode(encoder, windows), toTensor(truth.probe)), 1));
    return [encode(encoder, windows), ...differentiate(loss, Object.values(tensors)).gradients];
  });
  const [states, ...gradients] = await Promise.all(found.map(read));
  tf.dispose(found);
  return { states, gradients: new Map(Object.keys(tensors).map((key, i) => [key, gradients[i]])) };
}

const keysUnder = (kind: string, truth: StoredTensors) =>
  Object.keys(truth).flatMap((key) => (key.startsWith(kind) ? [key.slice(kind.length)] : []));

onEveryDevice(() => {
  test.each(names)("%s gives PEFT's states and LoRA gradients", async (name) => {
    const { checkpoint, windows, truth } = await reference(name);
    const { states, gradients } = await probed(withLora(checkpoint, truth), windows, truth);
    expectClose(states, truth.states, 'states');
    expect([...gradients.keys()].sort()).toEqual(keysUnder('gradient.', truth).sort());
    for (const [key, gradient] of gradients) expectClose(gradient, truth[`gradient.${key}`], key);
  });
});

onEveryCpu(() => {
  test.each(names)("%s gives Transformers' gradients for its own tensors", async (name) => {
    const { checkpoint, windows, truth } = await reference(name);
    const stored: StoredTensors = {};
    for (const { name, shape } of checkpointTensors(checkpoint.config))
      stored[name] = await checkpoint.originals.read(name, shape);
    const tensors = onDevice(stored, Object.keys(stored));
    const adapter = hooked({ tensors, replacement: (key) => tensors[key] });
    const { gradients } = await probed({ checkpoint, adapter }, windows, truth);
    const trainable = keysUnder('summary.', truth).filter((key) => !key.includes('relative_'));
    expect([...gradients.keys()].sort()).toEqual(trainable.sort());
    for (const [key, { values }] of gradients) {
      const [length, wave] = truth[`summary.${key}`].values;
      const tolerance = 1e-4 * Math.max(length, 0.01);
      expect(Math.abs(Math.hypot(...values) - length), key).toBeLessThan(tolerance);
      expect(
        Math.abs(
          dot(
            values,
            values.map((_, i) => Math.cos(i)),
          ) - wave,
        ),
        key,
      ).toBeLessThan(tolerance);
    }
  });

  test.each(names)('%s reads a pair of texts as Transformers does', async (name) => {
    const { checkpoint, truth } = await reference(name);
    const [first, second] = [2, 0].map((i) => checkpoint.tokenizer.encode(expected.texts[i]).ids);
    const tokens = pair(checkpoint, first, second);
    expect([...tokens.ids]).toEqual([...truth['pair.ids'].values]);
    expect(tokens.ids.slice(tokens.secondStart, tokens.secondStart + second.length)).toEqual(
      second,
    );
    const states = encode({ checkpoint }, [tokens]);
    onTestFinished(() => states.dispose());
    expectClose(await read(states), truth['pair.states'], 'states');
  });

  test.each(names)('a step on the top block of %s, with dropout, leaks nothing', async (name) => {
    const { checkpoint, windows, truth } = await reference(name);
    const encoder = withLora(checkpoint, truth, checkpoint.config.layers - 1, 0.1);
    const step = () =>
      tf.tidy(() => {
        const loss = () => tf.sum<tf.Scalar>(tf.abs(encode(encoder, windows, new Random(1))));
        differentiate(loss, Object.values(encoder.adapter.tensors));
      });
    // The first packs the transposed weights.
    step();
    const before = [tf.memory().numTensors, tf.backend().numDataIds()];
    step();
    expect([tf.memory().numTensors, tf.backend().numDataIds()]).toEqual(before);
  });

  test.each(names)(
    'in int8, %s embeds an empty text and an overlong one much as in f32',
    async (name) => {
      const texts = ['', `${expected.longest} ${expected.texts.join(' ')}`];
      const exact = await embedTexts({ checkpoint: await tinyCheckpoint(name) }, texts);
      const checkpoint = await tinyCheckpoint(name, 'int8');
      // Loading has packed every weight, so that none is shaped by a user's note.
      const before = tf.memory().numTensors;
      const quantised = await embedTexts({ checkpoint }, texts);
      expect(tf.memory().numTensors).toBe(before);
      exact.forEach((vector, i) => expect(dot(vector, quantised[i])).toBeGreaterThan(0.999));
    },
  );

  test.each([
    ['tiny-bert', 96 - 2],
    ['tiny-roberta', 98 - 2 - 2],
    ['tiny-mpnet', 194 - 2 - 2],
    ['tiny-gpt2', 96],
    ['tiny-llama', 96 - 1],
  ])('the longest window of %s takes every position', async (name, tokens) => {
    const encoder = { checkpoint: await tinyCheckpoint(name) };
    expect(longestWindow(encoder)).toBe(tokens);
    expect(() => encode(encoder, [new Int32Array(tokens + 1)])).toThrow('too long');
  });
});
