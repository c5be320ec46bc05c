import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { testHost } from '#test-host';
import { Random } from '../../random.ts';
import { realNotes } from '../../text/testing/real-notes.ts';
import { Engine, type Model } from '../engine.ts';
import { findWords } from './words.ts';

const random = new Random(0);
let model: Model;
/** From the training file, but not trained on. */
let unseen: { id: string; text: string }[];

beforeAll(async () => {
  const engine = await Engine.open(testHost, { device: 'cpu' });
  const notes = random.shuffled(await realNotes('mtsamples', 'train.csv'));
  const { files } = await engine.train('classify', notes.slice(0, 400), { shots: 8, holdout: 0 });
  [model, unseen] = [await engine.load(files), notes.slice(400, 500)];
  return () => engine.close();
});

test("research papers are unfamiliar, and the model's own kind of note is not", async () => {
  const file = await readFile(join(process.env.BEDSIDE_DATA!, 'covid-qa', 'train.json'), 'utf8');
  const passages: string[] = JSON.parse(file)
    .data.flatMap(({ paragraphs }) => paragraphs.flatMap(({ context }) => context.split(/\n\n+/)))
    .filter(({ length }) => length > 500 && length < 2500);
  const papers = random
    .shuffled(passages)
    .slice(0, 100)
    .map((text) => ({ id: '', text }));
  const flagged = async (notes) =>
    (await model.predict(notes)).filter(({ unfamiliar }) => unfamiliar).length;
  const [own, foreign] = [await flagged(unseen), await flagged(papers)];
  console.log(`Unfamiliar: ${own} of 100 notes, ${foreign} of 100 passages`);
  expect(own).toBeLessThanOrEqual(10);
  expect(foreign).toBeGreaterThanOrEqual(90);
});

test('deleting the strongest 5% of words matters far more than deleting others', async () => {
  const notes = unseen.slice(0, 30);
  const answers = await model.predict(notes, undefined, { evidence: true });
  const fall = async (choose) => {
    const cut = notes.map(({ id, text }, i) => {
      const [words, characters] = [findWords(text), [...text]];
      const chosen = choose(words, answers[i].evidence).slice(0, Math.ceil(0.05 * words.length));
      for (const { start, end } of chosen) characters.fill('', start, end);
      return { id, text: characters.join('') };
    });
    const after = await model.predict(cut);
    const falls = answers.map(({ label, scores }, i) => scores[label] - after[i].scores[label]);
    return falls.reduce((a, b) => a + b) / notes.length;
  };
  const strongest = await fall((words, evidence) =>
    evidence
      .toSorted((a, b) => b.weight - a.weight)
      .flatMap(({ start, end }) => words.filter((word) => word.start >= start && word.end <= end)),
  );
  const chance = await fall((words) => random.shuffled(words));
  console.log(
    `Fall in probability: ${strongest.toFixed(3)}, against ${chance.toFixed(3)} at random`,
  );
  expect(strongest).toBeGreaterThan(Math.max(0.2, 3 * chance));
});
