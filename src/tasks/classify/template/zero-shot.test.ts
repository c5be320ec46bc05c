import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import { fixture } from '../../../model/testing/fixtures.ts';
import { Engine } from '../../engine.ts';
import { mixedNotes, topicNotes, TOPICS } from '../../testing/notes.ts';
import expected from '../fixtures/zero-shot.json';

let engine: Engine;
beforeAll(async () => {
  engine = await Engine.open(testHost, { device: 'cpu', precision: 'f32', threads: 1 });
  return () => engine.close();
});

const labelWords = Object.entries(TOPICS)
  .map(([label, cues]) => `${label}=${cues.join()}`)
  .join(';');
const unlabelled = (count: number) => topicNotes(count).map(({ id, text }) => ({ id, text }));

async function zeroShot(documents, options = {}) {
  const own = { model: fixture('tiny-bert'), method: 'template', shots: 0, ...options };
  const run = await engine.train('classify', documents, own);
  const model = await engine.load(run.files);
  onTestFinished(() => model.dispose());
  return { ...run, model };
}

test.each(Object.entries(expected.probabilities))(
  "%s scores the label words as Transformers' language-model head does",
  async (name, probabilities) => {
    const { template, labelWords } = expected;
    const notes = expected.notes.map((text) => ({ id: text, text }));
    const { model } = await zeroShot(notes, { model: fixture(name), template, labelWords });
    expect((await model.predict(notes)).map(({ scores }) => Object.values(scores))).toEqual(
      probabilities.map((row) => row.map((p) => expect.closeTo(p, 4))),
    );
  },
);

test('with no language-model head and no label, label words still sort the notes', async () => {
  const { model, summary } = await zeroShot(unlabelled(60), { labelWords });
  expect(summary.report.counts).toEqual({ train: 0, validation: 0, test: 0 });
  expect(summary.report.warnings).toEqual([expect.stringContaining('probabilities are rough')]);
  const { accuracy, baseline } = await model.evaluate(topicNotes(60, 1));
  expect(accuracy).toBeGreaterThan(0.7);
  expect(baseline.accuracy).toBe(1);
  const answers = await model.predict([...unlabelled(1), { id: 'x', text: 'rash' }]);
  expect(answers.map(({ unfamiliar }) => unfamiliar)).toEqual([false, true]);
});

test('its card does not pass the label words off as a trained baseline', async () => {
  const card = new TextDecoder().decode((await zeroShot(topicNotes(30))).files['README.md']);
  expect(card).toContain('| Label-word search |');
  expect(card).not.toContain('Word-count baseline');
});

test("a file's labels give the names and a test, and teach nothing", async () => {
  const notes = topicNotes(60);
  const { summary } = await zeroShot(notes);
  expect([summary.labels, summary.report.scores?.model.n]).toEqual([Object.keys(TOPICS), 9]);
  const moved = notes.map((note, i) => ({ ...note, label: notes[(i + 1) % 60].label }));
  const weights = async (documents) =>
    (await zeroShot(documents, { holdout: 0 })).files['head.safetensors'];
  expect(await weights(moved)).toEqual(await weights(notes));
});

test('labels that the label words lack are not scored, and the run says so', async () => {
  const { report } = (await zeroShot(topicNotes(60), { labelWords: 'heart; skin' })).summary;
  expect([report.scores, report.warnings[0]]).toEqual([undefined, expect.stringMatching(/none/)]);
});

test.each([
  [{}, unlabelled(3), 'name the labels'],
  [{ labelWords: 'heart' }, unlabelled(3), 'name from 2 to 500'],
  [{ labelWords: 'a=心; b=肺' }, unlabelled(3), 'reads as the same'],
  [{ labelWords: 'a=\u200b; b' }, unlabelled(3), 'nothing that the model can read'],
  [{ verbalizer: 'soft' }, topicNotes(9), 'learn from labelled notes'],
  [{ template: '{note} {soft} {mask}' }, topicNotes(9), 'learn from labelled notes'],
  [{ method: 'lora' }, topicNotes(9), 'Only the template method'],
  [{}, mixedNotes(30), 'exactly one label'],
])('%o is refused', async (options, documents, message) => {
  await expect(zeroShot(documents, options)).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringContaining(message),
  });
});
