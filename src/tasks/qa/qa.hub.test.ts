import { expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import { Engine } from '../engine.ts';
import { real } from './fixtures/transformers.json';

test("the default checkpoint, as it is, gives Transformers' answers from either window", async () => {
  const engine = await Engine.open(testHost, { device: 'cpu' });
  onTestFinished(() => engine.close());
  const question = real.asked.map((each) => each.question);
  const { files } = await engine.train('qa', [], { shots: 0, question });
  expect(JSON.parse(new TextDecoder().decode(files['qa.json'])).mayAbstain).toBe(false);
  const model = (await engine.load(files)).as('qa');
  const [{ answers }] = await model.predict([{ id: 'a', text: real.text }]);
  expect(answers.map(({ answer }) => answer)).toEqual(
    real.asked.map(({ start, end, text, score }) => ({
      start,
      end,
      text,
      score: expect.closeTo(score, 3),
    })),
  );
});
