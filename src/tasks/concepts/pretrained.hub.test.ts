import { expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import { Engine } from '../engine.ts';
import expected from './fixtures/bert-base-ner.json';

test("dslim/bert-base-NER gives the Transformers pipeline's spans and scores", async () => {
  const engine = await Engine.open(testHost, { device: 'cpu' });
  onTestFinished(() => engine.close());
  const { files, summary } = await engine.train('concepts', [], {
    model: expected.model,
    shots: 0,
  });
  expect(summary.labels).toEqual(['MISC', 'PER', 'ORG', 'LOC']);
  const model = (await engine.load(files)).as('concepts');
  const found = await model.predict(expected.notes.map(({ text }) => ({ id: '', text })));
  expect(
    found.map(({ spans }) =>
      spans.map(({ start, end, label, score }) => [start, end, label, score]),
    ),
  ).toEqual(
    expected.notes.map(({ spans }) =>
      spans.map(([start, end, label, score]) => [start, end, label, expect.closeTo(+score, 3)]),
    ),
  );
});
