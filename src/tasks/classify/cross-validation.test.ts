import { expect, test } from 'vitest';
import { argmax } from '../../train/metrics.ts';
import { METHODS, useTrainer } from '../testing/engine.ts';
import { topicNotes } from '../testing/notes.ts';

const train = useTrainer();

/** Every 15th note has the label of the next topic. */
function mislabelled(count: number) {
  const notes = topicNotes(count);
  return notes.map((note, i) => (i % 15 === 0 ? { ...note, label: notes[i + 1].label } : note));
}

test.each([...METHODS.map((method) => [method, 90] as const), ['lora', 600] as const])(
  '%s exposes planted mistakes among %i notes',
  async (method, count) => {
    const notes = mislabelled(count);
    // Long enough for an adapter to learn the mistakes by heart.
    const options = count < 100 && { epochs: 25, learningRate: 0.02, blend: 'never' };
    const { findings, summary } = await train(notes, { method, ...options });
    const ids = [...findings.test, ...findings.crossValidated].map(({ id }) => Number(id));
    expect(ids.sort((a, b) => a - b)).toEqual([...notes.keys()]);
    const own = ({ id, probabilities }) => probabilities[summary.labels.indexOf(notes[id].label)];
    const planted = findings.crossValidated.filter(({ id }) => Number(id) % 15 === 0);
    const suspects = findings.crossValidated.toSorted((a, b) => own(a) - own(b));
    expect(suspects.slice(0, 2 * planted.length)).toEqual(expect.arrayContaining(planted));
  },
);

test('labels that say nothing of the text are read at chance, however long the adapter trains', async () => {
  const notes = topicNotes(120).map((note, i) => ({
    ...note,
    label: String(Math.floor(i / 3) % 2),
  }));
  const { findings } = await train(notes, {
    holdout: 0,
    epochs: 40,
    learningRate: 0.02,
    blend: 'never',
  });
  const right = findings.crossValidated.filter(
    ({ id, probabilities }) => String(argmax(probabilities)) === notes[id].label,
  );
  expect(right.length / notes.length).toBeLessThan(0.62);
});

test.each(['head', 'baseline'])('the curve of %s doubles its notes, and rises', async (method) => {
  const { curve } = (await train(topicNotes(150, 0, 4), { method, holdout: 0 })).findings;
  expect(curve.map(({ examples }) => examples)).toEqual([10, 17, 31, 60, 120]);
  expect(curve[4].score).toBeGreaterThan(curve[0].score + 0.05);
  for (const { low, score, high } of curve)
    expect([low, score, high]).toEqual([low, score, high].sort());
});

test('a few notes give no curve', async () => {
  expect((await train(topicNotes(12), { method: 'head' })).findings.curve).toEqual([]);
});
