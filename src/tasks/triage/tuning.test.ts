import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { encode } from '../../model/encoder.ts';
import { replay } from '../../model/replay.ts';
import { tinyCheckpoint } from '../../model/testing/fixtures.ts';
import { Random } from '../../random.ts';
import { kernels } from '../../tensor/kernels.ts';
import { differentiate } from '../../tensor/tape.ts';
import { expectClose, random, read } from '../../tensor/testing/compare.ts';
import { onEveryCpu } from '../../tensor/testing/devices.ts';
import { createAdapter } from '../adapters.ts';
import { topicNotes } from '../testing/notes.ts';
import { headShapes, mapWeights } from './attention.ts';
import { triageOptions } from './options.ts';
import { cutSegments, drawSegments } from './segments.ts';
import { logitsOf, summarise } from './summaries.ts';
import { tuning } from './tuning.ts';

/** A short history, and a model none of whose tensors is zero. Dropout is off unless asked for. */
async function setUp(dropout: number) {
  const loaded = await tinyCheckpoint();
  const checkpoint = {
    ...loaded,
    config: { ...loaded.config, dropout, attentionDropout: dropout },
  };
  const options = triageOptions.parse({ dropout, layers: 1 });
  const encoder = { checkpoint, adapter: await createAdapter(checkpoint, options) };
  const own = Object.values(encoder.adapter!.tensors);
  const size = own.reduce((sum, tensor) => sum + tensor.size, 0);
  kernels().split(tf.tensor1d(random([size], 9, 0.3).values as Float32Array), own);
  const shapes = headShapes(3, checkpoint.config.width);
  const head = { ...mapWeights((name) => random(shapes[name], name.length).values), scale: 0.2 };
  const salience = (words: readonly string[]) =>
    Float32Array.from(words, ({ length }) => length / 4);
  const cut = cutSegments(encoder, topicNotes(1, 0, 20)[0].text, 8, salience);
  const example = { label: 1, segments: drawSegments(cut, Infinity) };
  const tuner = tuning(encoder, [], { segments: () => cut }, head, options, async () => {});
  const parameters = tuner.parameters.flatMap(({ tensors }) => tensors);
  return { encoder, head, example, tuner, parameters, work: tuner.inPieces(example, 12) };
}

async function expectReplayed(
  { work, parameters }: Awaited<ReturnType<typeof setUp>>,
  loss: () => tf.Scalar,
) {
  const flat = (tensors: tf.Tensor[]) => tf.concat(tensors.map((own) => tf.reshape(own, [-1])));
  const parts: tf.Tensor[] = [];
  let value: tf.Scalar | undefined;
  await replay(work, parameters, new Random(4), (gradients, own) => {
    parts.push(tf.keep(flat(gradients)));
    value ??= own && tf.keep(own);
  });
  const whole = differentiate(loss, parameters);
  expect(work.pieces.length).toBeGreaterThan(2);
  expectClose(await read(value!), await read(whole.value), 'loss');
  const replayed = tf.split(
    tf.addN(parts),
    parameters.map(({ size }) => size),
  );
  for (const [i, gradient] of whole.gradients.entries()) {
    const expected = await read(flat([gradient]));
    expect(Math.hypot(...expected.values)).toBeGreaterThan(1e-4);
    expectClose(await read(replayed[i]), expected, `gradient ${i}`);
  }
}

onEveryCpu(() => {
  test('the replayed gradient equals the one-pass gradient', async () => {
    const run = await setUp(0);
    await expectReplayed(run, () => tf.sum(run.tuner.losses([run.example], new Random(0))));
  });

  test('a replay draws the dropout that its first pass drew', async () => {
    const run = await setUp(0.3);
    await expectReplayed(run, () => {
      const seeds = new Random(4);
      return run.work.loss(
        tf.concat(run.work.pieces.map((piece) => piece(new Random(seeds.bits())))),
      );
    });
  });

  test('sums over segments give the logits of one softmax over all the tokens', async () => {
    const { encoder, head, example, tuner } = await setUp(0);
    const { segments } = example;
    const states = tf.concat(
      segments.map(({ ids }) => tf.slice(encode(encoder, [ids]), 1, ids.length)),
    );
    const shapes = headShapes(3, states.shape[1]);
    const { project, attend, weight, bias } = mapWeights((name) =>
      tf.tensor2d(head[name], shapes[name]),
    );
    const scaled = tf.mul(states, head.scale);
    const scores = tf.matMul(attend, tf.tanh(tf.matMul(project, scaled, false, true)));
    const attention = tf.softmax(
      tf.add(
        scores,
        segments.flatMap(({ prior }) => [...prior]),
      ),
    );
    const logits = tf.add(tf.sum(tf.mul(tf.matMul(attention, scaled), weight), 1), bias);
    const expected = await logits.data();

    const [summary] = await summarise(encoder, head, [{ segments, work: 0 }], async () => {});
    logitsOf(summary).forEach((logit, label) => expect(logit).toBeCloseTo(expected[label], 3));
    const [loss] = await tuner.losses([example], new Random(0)).data();
    expect(loss).toBeCloseTo(-(await tf.logSoftmax(logits).data())[1], 3);
  });
});
