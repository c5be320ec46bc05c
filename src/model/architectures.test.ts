import * as tf from '@tensorflow/tfjs';
import { expect, onTestFinished, test } from 'vitest';
import { Random } from '../random.ts';
import { differentiate } from '../tensor/tape.ts';
import { expectClose, read, toTensor } from '../tensor/testing/compare.ts';
import { onEveryCpu, onEveryDevice } from '../tensor/testing/devices.ts';
import { ARCHITECTURES, PROJECTIONS } from './architectures.ts';
import { readConfig } from './config.ts';
import { encode, longestWindow } from './encoder.ts';
import expected from './fixtures/expected.json';
import roberta from './fixtures/tiny-roberta/config.json';
import { loraAdapter } from './adapters/lora.ts';
import { fixtureTensors, tinyCheckpoint } from './testing/fixtures.ts';

const names = [...ARCHITECTURES.keys()].map((type) => `tiny-${type}`);

/** The checkpoint under the LoRA that scripts/fixtures/encoder.py gave it. */
async function adapted(name: string, layers?: number) {
  const checkpoint = await tinyCheckpoint(name);
  const truth = await fixtureTensors(`${name}-gradients.safetensors`);
  const options = { rank: 2, alpha: 4, dropout: 0, modules: PROJECTIONS, layers };
  const adapter = loraAdapter(checkpoint.config, options, new Random(0), (key) =>
    toTensor(truth[key]),
  );
  onTestFinished(() => tf.dispose({ ...adapter.tensors }));
  const windows = expected.texts.slice(0, 2).map((text) => checkpoint.tokenizer.encode(text).ids);
  return { encoder: { checkpoint, adapter }, windows, truth };
}

function testAgainstPeft(checkpoints: string[]) {
  test.each(checkpoints)("%s gives PEFT's states and LoRA gradients", async (name) => {
    const { encoder, windows, truth } = await adapted(name);
    const { tensors } = encoder.adapter;
    const found = tf.tidy(() => {
      const { gradients } = differentiate(
        () => tf.mean(tf.sum(tf.mul(encode(encoder, windows), toTensor(truth.probe)), 1)),
        Object.values(tensors),
      );
      const named = Object.keys(tensors).map(
        (key, i) => [`gradient.${key}`, gradients[i]] as const,
      );
      return Object.fromEntries([['states', encode(encoder, windows)] as const, ...named]);
    });
    onTestFinished(() => tf.dispose(found));
    const keys = [...Object.keys(found), ...Object.keys(tensors), 'probe'];
    expect(keys.sort()).toEqual(Object.keys(truth).sort());
    for (const key in found) expectClose(await read(found[key]), truth[key], key);
  });
}

// A software GPU is slow to compile each shape, and the training loop's tests run BERT's on it.
const ON_GPU = ['tiny-roberta', 'tiny-megatron-bert'];
onEveryDevice(() => testAgainstPeft(ON_GPU));

onEveryCpu(() => {
  testAgainstPeft(names.filter((name) => !ON_GPU.includes(name)));

  test.each(names)('a step on the top block of %s, with dropout, leaks nothing', async (name) => {
    const { encoder, windows } = await adapted(name, 1);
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

  test("RoBERTa's longest window ends on the last row of its positions", async () => {
    const checkpoint = await tinyCheckpoint('tiny-roberta');
    expect(longestWindow({ checkpoint })).toBe(roberta.max_position_embeddings - 4);
  });
});

test.each([
  [{ model_type: 'xlm-roberta' }, 'choose a BERT, DistilBERT, RoBERTa or Megatron-BERT model'],
  [{ pad_token_id: 'none' }, 'unsupported "pad_token_id"; choose a standard RoBERTa model'],
  [{ pad_token_id: 95 }, 'unsupported "max_position_embeddings"'],
])('a config with %o is refused', (changes, message) => {
  expect(() => readConfig(JSON.stringify({ ...roberta, ...changes }), 'model')).toThrow(message);
});
