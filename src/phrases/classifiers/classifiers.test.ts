import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { testHost } from '#test-host';
import { fixture } from '../../model/testing/fixtures.ts';
import { mix } from '../../random.ts';
import { Engine } from '../../tasks/engine.ts';
import { TOPICS } from '../../tasks/testing/notes.ts';
import { categorisePhrases, comparePhraseClassifiers } from './compare.ts';

const model = fixture('tiny-bert');
let engine: Engine;
beforeAll(async () => {
  engine = await Engine.open(testHost, { device: 'cpu', precision: 'f32', threads: 1 });
  await engine.embed(['chest'], model);
  return () => engine.close();
});

/** The last word gives the class. */
const decided = Object.entries(TOPICS).flatMap(([topic, words]) =>
  ['', 'left ', 'right '].flatMap((opening) =>
    words.slice(0, 2).map((word) => {
      const text = opening + word;
      return { key: text, text, label: topic };
    }),
  ),
);
const bank = { decided: [...decided, { key: 'x', text: 'left chest', label: null }], matched: [] };

test.each(['cnn', 'rnn', 'gru', 'lstm', 'bilstm'] as const)(
  '%s fits a small bank,  and leaves no tensor',
  async (method) => {
    const before = tf.memory().numTensors;
    const labels = await categorisePhrases(engine, bank, decided, { model, method });
    expect(labels).toEqual(decided.map(({ label }) => label));
    expect(tf.memory().numTensors).toBe(before);
  },
);

test('a tuned encoder fits it too', async () => {
  const labels = await categorisePhrases(engine, bank, decided, { model, method: 'tuned' });
  expect(labels).toEqual(decided.map(({ label }) => label));
});

test('a third of the phrases is held out, and not learned from', async () => {
  // Labels that nothing in a phrase predicts. A network fits them, so a leak would score near 1.
  const words = Object.values(TOPICS).flat();
  const noise = words.flatMap((first, i) =>
    words.slice(0, 4).map((last, j) => {
      const text = `${first} ${last}`;
      return { key: text, text, label: mix(4 * i + j) % 2 ? 'odd' : 'even' };
    }),
  );
  const rows = await comparePhraseClassifiers(
    engine,
    { decided: noise, matched: [] },
    { model, methods: ['similarity', 'rnn'] },
  );
  expect(rows.map(({ scores }) => scores.n)).toEqual([20, 20]);
  for (const { scores } of rows) expect(scores.accuracy).toBeLessThan(0.8);
});

test('a stop rejects, and frees the network', async () => {
  const before = tf.memory().numTensors;
  const stopper = new AbortController();
  const monitor = {
    signal: stopper.signal,
    onProgress: ({ fraction }) => fraction > 0.4 && stopper.abort(),
  };
  await expect(
    categorisePhrases(engine, bank, decided, { model, method: 'bilstm' }, monitor),
  ).rejects.toThrow(/abort/);
  expect(tf.memory().numTensors).toBe(before);
});

test('too few decisions, or one category, are refused', async () => {
  const few = { decided: decided.slice(0, 6), matched: [] };
  await expect(comparePhraseClassifiers(engine, few, { model })).rejects.toThrow(/at least 30/);
  await expect(categorisePhrases(engine, few, [], { model, method: 'cnn' })).rejects.toThrow(
    /second category/,
  );
});
