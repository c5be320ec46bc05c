import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { writeSafetensors } from '../../../model/safetensors.ts';
import { fixture, tinyCheckpoint } from '../../../model/testing/fixtures.ts';
import { readSavedTensors } from '../../saved-tensors.ts';
import { useTrainer } from '../../testing/engine.ts';
import { mixedNotes, topicNotes, TOPICS } from '../../testing/notes.ts';
import { classifyOptions } from '../options.ts';
import { classify } from '../task.ts';

const train = useTrainer();
const options = { method: 'template', blend: 'never', holdout: 0 };
const MIXED = '{soft*4} {note} {soft:the patient} has {mask}.';
const MANUAL = '{note} the patient has {mask}.';

/** Every note is on one topic, so only learning them by heart tells the labels apart. */
const arbitrary = (count: number) =>
  topicNotes(3 * count, 0, 4)
    .filter(({ label }) => label === 'skin')
    .map((note, i) => ({ ...note, id: String(i), label: ['fever', 'cough'][i % 2] }));

test.each([
  ['tiny-bert', MIXED],
  ['tiny-distilbert', '{soft*8} {mask} {note}'],
  ['tiny-gpt2', MIXED],
])('%s overfits a tiny set by %s, and reloads with the same answers', async (name, template) => {
  const notes = arbitrary(12);
  const steps = { epochs: 100, learningRate: 0.05, batchSize: 6 };
  const own = { model: fixture(name), template, holdout: 0.5, ...steps };
  const { model, findings } = await train(notes, { ...options, ...own });
  const held = findings.test.map(({ id }) => notes[Number(id)]);
  const trained = notes.filter((note) => !held.includes(note));
  expect([held.length, (await model.evaluate(trained)).accuracy]).toEqual([6, 1]);
  expect((await model.predict(held)).map(({ scores }) => Object.values(scores))).toEqual(
    findings.test.map(({ probabilities }) => probabilities.map((p) => expect.closeTo(p, 5))),
  );
});

test('under a manual verbalizer, soft tokens alone overfit a tiny set', async () => {
  const notes = arbitrary(6);
  const steps = { epochs: 150, learningRate: 0.2, batchSize: 6 };
  const run = async (template: string) => {
    const own = { model: fixture('tiny-gpt2'), verbalizer: 'manual', template, ...steps };
    const { model, summary } = await train(notes, { ...options, ...own });
    return [(await model.evaluate(notes)).accuracy === 1, summary.report.parameters?.trainable];
  };
  const { wordWidth } = (await tinyCheckpoint('tiny-gpt2')).config;
  expect(await run(MANUAL)).toEqual([false, 0]);
  expect(await run('{soft*4} {note} {soft*2} {mask}.')).toEqual([true, 6 * wordWidth]);
});

test('a manual template fits only a head, and says that the epochs were not used', async () => {
  const { model, summary } = await train(mixedNotes(150), { ...options, template: MANUAL });
  expect(summary.report.losses).toEqual([]);
  expect(summary.report.warnings).toEqual([expect.stringContaining('no soft tokens')]);
  expect((await model.evaluate(mixedNotes(100, 1))).microF1).toBeGreaterThan(0.9);
});

test('a cue at the end of a long note decides, is marked, and no tensor is left behind', async () => {
  const own = { ...options, template: MIXED, window: 16 };
  (await train(topicNotes(9), own)).model.dispose();
  const before = tf.memory().numTensors;
  const { model } = await train(topicNotes(90), own);
  const text = `🙂 ${'please review with the patient and '.repeat(4)}knee fracture; hip. Joint fall`;
  const [{ label, evidence }] = await model.predict([{ id: '1', text }], undefined, {
    evidence: true,
  });
  const { start, end } = evidence!.find(({ weight }) => weight === 1)!;
  const strongest = [...text].slice(start, end).join('').toLowerCase().split(' ');
  expect([label, TOPICS.joints]).toEqual(['joints', expect.arrayContaining(strongest)]);
  model.dispose();
  expect(tf.memory().numTensors).toBe(before);
});

test('the saved template is what was typed, whatever the notes say', async () => {
  const saved = async (seed: number) => {
    const notes = topicNotes(9, seed).map((note) => ({ ...note, text: `{mask} ${note.text}` }));
    const { summary, files } = await train(notes, { ...options, template: MIXED });
    const { all } = await readSavedTensors(files, 'head.safetensors');
    return [summary.options.template, all['template.ids'], all['template.layout']];
  };
  const first = await saved(0);
  expect([first[0], await saved(1)]).toEqual([MIXED, first]);
});

test('a saved template that points outside the model is refused', async () => {
  const { files, summary } = await train(topicNotes(9), { ...options, template: MIXED });
  for (const key of ['template.ids', 'template.layout']) {
    const { all } = await readSavedTensors(files, 'head.safetensors');
    all[key].values[1] = 1e6;
    const restoring = classify.restore(
      { ...files, 'head.safetensors': writeSafetensors(all) },
      { ...summary, formatVersion: 2 },
      classifyOptions.parse(summary.options),
      { checkpoint: await tinyCheckpoint() },
    );
    await expect(restoring).rejects.toThrow('head.safetensors is damaged');
  }
});

test('label words for a label that no note has are refused', async () => {
  await expect(train(topicNotes(9), { ...options, labelWords: 'Skin; hart=x' })).rejects.toThrow(
    /^Entry 2 of the label words.*the labels are .*"skin"/,
  );
});
