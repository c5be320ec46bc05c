import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { testHost } from '#test-host';
import { openCpu } from '../tensor/cpu/open.ts';
import { loadCheckpoint } from './checkpoint.ts';
import { embedTexts } from './embeddings.ts';
import config from './fixtures/tiny-bert/config.json';
import { writeSafetensors } from './safetensors.ts';
import { fixture, fixtureTensors, tinyCheckpoint } from './testing/fixtures.ts';

beforeAll(async () => (await openCpu(testHost, { threads: 1 })).close);

/** Loads tiny-bert with some files replaced, or removed where the value is null. */
async function loadWith(files: Record<string, BlobPart | null>) {
  const source = await testHost.checkpoint(fixture('tiny-bert'));
  const open = async (file: string) => {
    if (!(file in files)) return source.open(file);
    return files[file] === null ? undefined : new Blob([files[file]]);
  };
  return loadCheckpoint({ name: 'clinic/model', hash: source.hash, open }, 'f32');
}

const configWith = (changes: object) => ({
  'config.json': JSON.stringify({ ...config, ...changes }),
});

test('the oldest spelling loads: a prefix, gamma and beta, and no model_type', async () => {
  const renamed = Object.entries(await fixtureTensors('tiny-bert/model.safetensors')).map(
    ([key, tensor]) => [
      `bert.${key.replace('Norm.weight', 'Norm.gamma').replace('Norm.bias', 'Norm.beta')}`,
      tensor,
    ],
  );
  const checkpoint = await loadWith({
    ...configWith({ model_type: undefined }),
    'model.safetensors': writeSafetensors(Object.fromEntries(renamed)),
  });
  const usual = await embedTexts({ checkpoint: await tinyCheckpoint() }, ['chest pain']);
  expect(await embedTexts({ checkpoint }, ['chest pain'])).toEqual(usual);
});

test.each([
  [configWith({ model_type: 't5' }), 'clinic/model has the architecture "t5"'],
  [configWith({ hidden_act: 'mish' }), 'unsupported "hidden_act"'],
  [
    configWith({ position_embedding_type: 'relative_key' }),
    'unsupported "position_embedding_type"',
  ],
  [configWith({ num_attention_heads: 7 }), 'unsupported "num_attention_heads"'],
  [configWith({ intermediate_size: 80 }), 'not of the size that config.json gives'],
  [configWith({ num_hidden_layers: 3 }), 'no floating-point tensor "encoder.layer.2'],
  [{ 'config.json': '{"model_type": "be' }, 'config.json of clinic/model is damaged'],
  [{ 'model.safetensors': null }, 'clinic/model has no model.safetensors'],
  [
    { 'vocab.txt': ['[UNK]', '[CLS]', '[SEP]', ...Array(200).keys()].join('\n') },
    'larger than its weights',
  ],
])('bad checkpoint %# gets one sentence and leaves no tensor behind', async (files, message) => {
  const before = tf.memory().numTensors;
  await expect(loadWith(files)).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringContaining(message),
  });
  expect(tf.memory().numTensors).toBe(before);
});
