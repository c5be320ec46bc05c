import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { testHost } from '#test-host';
import { jsonBytes } from '../json.ts';
import { generations, prompts } from '../model/heads/fixtures/heads.json';
import { headedSource, tensorsOf } from '../model/heads/testing/headed.ts';
import { writeSafetensors } from '../model/safetensors.ts';
import { loadTokenizer } from '../model/tokenizer.ts';
import { ADAPTER_CONFIG_FILE, ADAPTER_FILE } from './archive.ts';
import { Engine } from './engine.ts';

const LLAMA = generations.find((each) => each.case === 'llama-language')!;
const END = 2;
/** A second end token: the fourth that the first prompt would get. */
const STOP = LLAMA.written[0][3];
const host = {
  ...testHost,
  checkpoint: async (name: string) =>
    name === 'stopping'
      ? { ...(await headedSource(LLAMA.case, { eos_token_id: [END, STOP] })), name }
      : headedSource(name),
};
const upTo = (ids: number[], ends: number[]) =>
  ids.slice(
    0,
    [...ids, ends[0]].findIndex((id) => ends.includes(id)),
  );

let engine: Engine;
const useEngine = (device: 'cpu' | 'webgpu') =>
  beforeAll(async () => {
    engine = await Engine.open(host, { device, threads: 1 });
    return () => engine.close();
  });

async function expectTransformersIds(entry: (typeof generations)[number], maxTokens = 12) {
  const adapter = entry.config && {
    [ADAPTER_CONFIG_FILE]: jsonBytes(entry.config),
    [ADAPTER_FILE]: writeSafetensors(tensorsOf(`${entry.case}.${entry.adapter}`)),
  };
  const { end } = await loadTokenizer(await headedSource(entry.case));
  const found = await engine.generate(prompts, { model: entry.case, maxTokens, adapter });
  expect(found.map(({ ids }) => ids)).toEqual(
    entry.written.map((ids) => upTo(ids, [end!]).slice(0, maxTokens)),
  );
}

describe('cpu', () => {
  useEngine('cpu');
  const model = LLAMA.case;

  test.each(generations)('$case with the adapter $adapter writes as Transformers does', (entry) =>
    expectTransformersIds(entry),
  );

  test('every adapter of the fixture changes what is written', () => {
    expect(new Set(generations.map(({ written }) => written.join())).size).toBe(8);
  });

  test('one answer ends without changing the others, and nothing stays on the device', async () => {
    await engine.generate(prompts, { model: 'stopping', maxTokens: 1 });
    const before = tf.memory().numTensors;
    const fractions: number[] = [];
    const onProgress = ({ fraction }: { fraction: number }) => void fractions.push(fraction);
    const found = await engine.generate(
      prompts,
      { model: 'stopping', maxTokens: 12 },
      { onProgress },
    );
    expect(found.map(({ ids }) => ids)).toEqual(LLAMA.written.map((ids) => upTo(ids, [END, STOP])));
    expect(found[0].ending).toBe('finished');
    expect(found.map(({ ending }) => ending)).toContain('max-tokens');
    expect(fractions.at(-1)).toBe(1);
    expect(tf.memory().numTensors).toBe(before);
  });

  test('allow holds each answer to its own list, and an empty list ends it', async () => {
    const tokenizer = await loadTokenizer(await headedSource(model));
    const wanted = [' left hip', ' itch', ''];
    const spelt = wanted.map((text) => tokenizer.encode(text).ids);
    const allow = ({ length }: readonly number[], i: number) => spelt[i].slice(length, length + 1);
    const found = await engine.generate(prompts, { model, allow });
    expect(found).toMatchObject(wanted.map((text) => ({ text, ending: 'finished' })));
  });

  test.each([
    ['all', true],
    ['some', false],
  ])('allow picks the likeliest of a list, when %s prompts have one', async (_, always) => {
    const allow = ({ length }: readonly number[], i: number) =>
      always || i === 1 ? [9, LLAMA.written[i][length], 300] : undefined;
    const found = await engine.generate(prompts, { model, maxTokens: 3, allow });
    expect(found.map(({ ids }) => ids)).toEqual(LLAMA.written.map((ids) => ids.slice(0, 3)));
  });

  test('stops at the last position, and says so', async () => {
    // Of 96 positions, the opening token takes one.
    const [found] = await engine.generate([' the'.repeat(93)], { model, allow: () => [9] });
    expect(found).toMatchObject({ ids: [9, 9, 9], ending: 'no-room' });
  });

  test('can be stopped', async () => {
    const signal = AbortSignal.abort();
    await expect(engine.generate(prompts, { model }, { signal })).rejects.toThrow('abort');
  });

  test.each([
    [[' the'.repeat(96)], { model }, /Prompt 1 has 96 tokens, .* at most 95/],
    [['a', ''], { model: generations.at(-1)!.case }, /Prompt 2 is empty/],
    [prompts, { model: 'bert-language' }, /BERT model, which cannot write text/],
    [prompts, { model, maxTokens: 0 }, /"maxTokens" is not valid/],
    [prompts, { model, allow: () => [480] }, /not in the vocabulary/],
  ])('refuses bad input: case %#', async (texts, options, message) => {
    await expect(engine.generate(texts, options)).rejects.toThrow(message);
  });
});

describe('webgpu', () => {
  useEngine('webgpu');
  test('writes as Transformers does', () => expectTransformersIds(LLAMA, 3));
});
