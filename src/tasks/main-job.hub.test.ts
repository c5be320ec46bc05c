import { beforeAll, expect, test } from 'vitest';
import { testHost } from '#test-host';
import { Random } from '../random.ts';
import { realNotes } from '../text/testing/real-notes.ts';
import { Engine, type Model } from './engine.ts';
import { fallsOnDeleting, researchPassages } from './testing/insight.ts';

const random = new Random(0);
const testNotes = await realNotes('mtsamples', 'test.csv');
const unseen = random.shuffled(testNotes).slice(0, 100);
let model: Model;

beforeAll(async () => {
  const engine = await Engine.open(testHost, { device: 'cpu' });
  const notes = await realNotes('mtsamples', 'train.csv');
  const { files } = await engine.train('classify', notes, { shots: 16, holdout: 0 });
  model = await engine.load(files);
  return () => engine.close();
});

test('16 shots of mtsamples, with defaults, reach a macro-F1 of 0.83 and beat the baseline', async () => {
  const { macroF1, baseline } = await model.evaluate(testNotes);
  expect(macroF1).toBeGreaterThanOrEqual(0.83);
  expect(macroF1).toBeGreaterThan(baseline.macroF1);
});

test("research papers are unfamiliar, and the model's own kind of note is not", async () => {
  const papers = (await researchPassages(process.env.BEDSIDE_DATA!, 'train', random)).slice(0, 100);
  const flagged = async (notes) =>
    (await model.predict(notes)).filter(({ unfamiliar }) => unfamiliar).length;
  const [own, foreign] = [await flagged(unseen), await flagged(papers)];
  console.log(`Unfamiliar: ${own} of 100 notes, ${foreign} of 100 passages`);
  expect(own).toBeLessThanOrEqual(10);
  expect(foreign).toBeGreaterThanOrEqual(90);
});

test('deleting the strongest 5% of words matters far more than deleting others', async () => {
  const { strongest, chance } = await fallsOnDeleting(model, unseen.slice(0, 30), random);
  console.log(
    `Fall in probability: ${strongest.toFixed(3)}, against ${chance.toFixed(3)} at random`,
  );
  expect(strongest).toBeGreaterThan(Math.max(0.2, 3 * chance));
});
