import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import { UserError } from '../../errors.ts';
import { openCpu } from '../../tensor/cpu/open.ts';
import { differentiate } from '../../tensor/tape.ts';
import { evaluate, expectClose, random, read, toTensor } from '../../tensor/testing/compare.ts';
import { ARCHITECTURES } from '../architectures.ts';
import { encode, sequenceLength } from '../encoder.ts';
import { pair } from '../sequence.ts';
import { tinyCheckpoint } from '../testing/fixtures.ts';
import { cases, texts } from './fixtures/heads.json';
import { hasLanguageHead, loadLanguageHead } from './language.ts';
import { endRows, loadTaskHead, type HeadKind } from './task.ts';
import { headedCheckpoint, tensorsOf } from './testing/headed.ts';

async function expectTransformersLogits({ case: name, kind }: (typeof cases)[number]) {
  const checkpoint = await headedCheckpoint(name);
  const before = tf.memory().numTensors;
  const windows = texts.map((text) => checkpoint.tokenizer.encode(text).ids);
  // A Longformer finds what is global from the question, so it alone is asked one.
  const [question] = windows;
  const isAsked = name === 'longformer-answer';
  const sequences = isAsked ? windows.map((each) => pair(checkpoint, question, each)) : windows;
  const globalTokens = isAsked ? 1 + question.length : kind === 'sequence' ? undefined : 0;
  const lengths = sequences.map((each) => sequenceLength({ checkpoint }, each));
  const states = encode({ checkpoint, globalTokens }, sequences);
  const { logits } = tensorsOf(name);
  if (kind === 'language') {
    const head = await loadLanguageHead(checkpoint);
    const score = (ids?: number[]) =>
      evaluate(() => head.logits(endRows(states, lengths, 'last'), ids));
    expectClose(await score(), logits, 'all');
    const ids = [7, 0, head.size - 1];
    const values = Float32Array.from(
      [0, head.size].flatMap((row) => ids.map((id) => logits.values[row + id])),
    );
    expectClose(await score(ids), { shape: [2, 3], values }, 'chosen');
    head.dispose();
  } else {
    const head = await loadTaskHead(checkpoint, kind as HeadKind);
    expect(head.labels).toEqual(kind === 'answer' ? ['start', 'end'] : ['heart', 'joints', 'skin']);
    expectClose(await evaluate(() => head.logits(states, lengths)), logits, 'logits');
    head.dispose();
  }
  states.dispose();
  expect(tf.memory().numTensors).toBe(before);
}

beforeAll(async () => (await openCpu(testHost, { threads: 1 })).close);

test.each(cases)("$case gives Transformers' logits", expectTransformersLogits);

test('the cases cover every architecture', () => {
  const bodies = cases.map(({ body }) => body.replace('tiny-', ''));
  expect(new Set(bodies)).toEqual(new Set(ARCHITECTURES.keys()));
});

test('a gradient passes through chosen ids as through the whole vocabulary', async () => {
  const head = await loadLanguageHead(await headedCheckpoint('bert-language'));
  onTestFinished(() => head.dispose());
  const states = toTensor(random([2, 40], 1));
  const gradient = (logits: () => tf.Tensor) =>
    read(differentiate(() => tf.sum(logits()), [states]).gradients[0]);
  const chosen = await gradient(() => head.logits(states, [5, 6]));
  expect(Math.hypot(...chosen.values)).toBeGreaterThan(0.1);
  expectClose(
    chosen,
    await gradient(() => tf.slice(head.logits(states), [0, 5], [2, 2])),
    'gradient',
  );
});

test.each(['tiny-bert', 'tiny-llama'])('%s has no language head, and says so', async (name) => {
  const checkpoint = await tinyCheckpoint(name);
  expect(hasLanguageHead(checkpoint)).toBe(false);
  await expect(loadLanguageHead(checkpoint)).rejects.toThrow(/was saved without its .* head/);
});

test('a fine-tuned head of the same name is not taken for a language head', async () => {
  expect(hasLanguageHead(await headedCheckpoint('modernbert-sequence'))).toBe(false);
});

test.each<[string, HeadKind, object, RegExp]>([
  ['bert-language', 'token', {}, /has no token-classification head/],
  ['bert-token', 'answer', {}, /has no question-answering head/],
  // These have all the tensors that the other kind needs.
  ['bert-sequence', 'token', {}, /has no token-classification head/],
  ['modernbert-token', 'sequence', {}, /has no sequence-classification head/],
  ['bert-sequence', 'sequence', { id2label: { 0: 'a', 1: 'b' } }, /not of the size/],
  ['bert-token', 'token', { id2label: { 0: 'a', 1: 'b', 5: 'c' } }, /"id2label"/],
])('%s refuses to give a %s head, with %j', async (name, kind, changes, message) => {
  const checkpoint = await headedCheckpoint(name, changes);
  const before = tf.memory().numTensors;
  await expect(loadTaskHead(checkpoint, kind)).rejects.toThrow(message);
  await expect(loadTaskHead(checkpoint, kind)).rejects.toThrow(UserError);
  expect(tf.memory().numTensors).toBe(before);
});
