import { expect, test } from 'vitest';
import { METHODS, useTrainer } from '../testing/engine.ts';
import { mixedNotes, topicNotes } from '../testing/notes.ts';

const train = useTrainer();
const notes = mixedNotes(150);
const unseen = mixedNotes(200, 1);

test.each(METHODS)(
  '%s learns sets of labels, and reloads with the same answers',
  async (method) => {
    const { summary, findings, model, files } = await train(notes, { method });
    expect(summary.multiLabel).toBe(true);
    expect(summary.report.scores?.model.confusion).toBeUndefined();
    expect(new TextDecoder().decode(files['README.md'])).toContain('Micro-F1');
    expect((await model.evaluate(unseen)).microF1).toBeGreaterThan(0.9);
    const again = await model.predict(findings.test.map(({ id }) => notes[Number(id)]));
    expect(again.flatMap(({ scores }) => Object.values(scores))).toEqual(
      findings.test.flatMap(({ probabilities }) => probabilities.map((p) => expect.closeTo(p, 5))),
    );
  },
);

test('the adapter overfits a tiny set that word counts cannot tell apart', async () => {
  const tiny = topicNotes(24, 0, 3).map(({ id, text }, i) => {
    const pairs = [
      ['fever', 'cough'],
      ['chest', 'knee'],
    ].map((pair, bit) => ((i >> bit) & 1 ? pair : pair.toReversed()));
    return {
      id,
      text: `${pairs.flat().join(' ')} ${text}`,
      labels: ['a', 'b'].filter((_, bit) => (i >> bit) & 1),
    };
  });
  const { model, summary } = await train(tiny, {
    holdout: 0,
    blend: 'never',
    epochs: 160,
    learningRate: 0.01,
  });
  const { losses } = summary.report;
  expect(losses.at(-1)!.value).toBeLessThan(losses[0].value);
  expect((await model.predict(tiny)).map(({ labels }) => labels)).toEqual(
    tiny.map(({ labels }) => labels),
  );
});

test('a label that cannot be learned gets its base rate, and sends notes for review', async () => {
  const noisy = (from: typeof notes) =>
    from.map((note, i) => ({
      ...note,
      labels: [...note.labels, ...(i % 10 < 4 ? ['even'] : []), ...(i % 10 === 9 ? ['rare'] : [])],
    }));
  const { model } = await train(noisy(notes), { method: 'head' });
  const predictions = await model.predict(unseen);
  const mean = (label: string) =>
    predictions.reduce((sum, { scores }) => sum + scores[label], 0) / unseen.length;
  expect([mean('even'), mean('rare')]).toEqual([expect.closeTo(0.4, 0.7), expect.closeTo(0.1, 1)]);
  for (const { scores, review } of predictions)
    if (Math.abs(scores.even - 0.5) < 0.2) expect(review).toBe(true);
});

test('a single-label model is not scored on notes with several', async () => {
  const { model } = await train(topicNotes(30), { method: 'baseline' });
  await expect(model.evaluate(notes)).rejects.toThrow('gives exactly one');
});
