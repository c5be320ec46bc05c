/** Measures of a model's evidence and of its unfamiliar flag, for the Hub tests and the benchmark. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Document } from '../../data/document.ts';
import type { Random } from '../../random.ts';
import { findWords, type Word } from '../classify/words.ts';
import type { Model } from '../engine.ts';
import type { ClassPrediction, ClassTask } from '../classify/types.ts';

const DELETED = 0.05;

/** Paragraphs of the `covid-qa` articles that are about as long as a note. */
export async function researchPassages(
  data: string,
  part: 'train' | 'test',
  random: Random,
): Promise<Document[]> {
  const file = await readFile(join(data, 'covid-qa', `${part}.json`), 'utf8');
  const articles = (JSON.parse(file) as { data: { paragraphs: { context: string }[] }[] }).data;
  const passages = articles
    .flatMap(({ paragraphs }) => paragraphs.flatMap(({ context }) => context.split(/\n\n+/)))
    .filter(({ length }) => length > 500 && length < 2500);
  return random.shuffled(passages).map((text) => ({ id: '', text }));
}

/**
 * The mean fall in the answer's probability on deleting 5% of a note's words: its most strongly
 * shaded (fewer, if fewer are shaded), and random ones.
 */
export async function fallsOnDeleting(
  model: Model<ClassTask>,
  notes: readonly Document[],
  random: Random,
): Promise<{ strongest: number; chance: number }> {
  const answers = await model.predict(notes, undefined, { evidence: true });
  const fall = async (
    choose: (words: Word[], answer: ClassPrediction) => Word[],
  ): Promise<number> => {
    const cut = notes.map(({ id, text }, i) => {
      const [words, characters] = [findWords(text), [...text]];
      const chosen = choose(words, answers[i]).slice(0, Math.ceil(DELETED * words.length));
      for (const { start, end } of chosen) characters.fill('', start, end);
      return { id, text: characters.join('') };
    });
    const after = await model.predict(cut);
    const falls = answers.map(({ label, scores }, i) => scores[label] - after[i].scores[label]);
    return falls.reduce((a, b) => a + b) / notes.length;
  };
  const strongest = await fall((words, { evidence = [], label }) =>
    evidence
      .filter((own) => own.label === label)
      .sort((a, b) => b.weight - a.weight)
      .flatMap(({ start, end }) => words.filter((word) => word.start >= start && word.end <= end)),
  );
  return { strongest, chance: await fall((words) => random.shuffled(words)) };
}
