import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { useTrainer } from '../testing/engine.ts';
import { mixedNotes, orderedNotes, topicNotes } from '../testing/notes.ts';

const train = useTrainer();
const options = { method: 'setfit', blend: 'never' };

test('it overfits a tiny set that only word order tells apart, and reloads with the same answers', async () => {
  const notes = orderedNotes(40);
  const right = async (own: object) => {
    const { model, findings } = await train(notes, { ...options, holdout: 0.2, ...own });
    const held = findings.test.map(({ id }) => notes[Number(id)]);
    expect((await model.predict(held)).map(({ scores }) => Object.values(scores))).toEqual(
      findings.test.map(({ probabilities }) => probabilities.map((p) => expect.closeTo(p, 5))),
    );
    return (await model.evaluate(notes.filter((note) => !held.includes(note)))).accuracy;
  };
  expect(await right({ method: 'head' })).toBeLessThan(0.95);
  expect(await right({ epochs: 80, learningRate: 0.01 })).toBe(1);
});

test('it learns sets of labels', async () => {
  const { model } = await train(mixedNotes(150), options);
  expect((await model.evaluate(mixedNotes(100, 1))).microF1).toBeGreaterThan(0.9);
});

test('on its top layer it is validated as it trains, and leaves no tensor behind', async () => {
  (await train(topicNotes(12), options)).model.dispose();
  const before = tf.memory().numTensors;
  const scores: number[] = [];
  const { model } = await train(
    topicNotes(500, 0, 9),
    { ...options, layers: 1, epochs: 1 },
    { onProgress: ({ score }) => score && scores.push(score.value) },
  );
  expect(Math.max(...scores)).toBeGreaterThan(0.7);
  model.dispose();
  expect(tf.memory().numTensors).toBe(before);
});
