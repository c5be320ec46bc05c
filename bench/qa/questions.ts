/** The fixed questions of the benchmark. */
import { join } from 'node:path';
import type { Document } from '../../src/data/document.ts';
import { readAll } from '../../src/node/cli/read.ts';
import { openDataFile } from '../../src/node/data-file.ts';
import { markedIn, type Marked } from '../../src/tasks/qa/questions.ts';

export const QUESTIONS = 100;

export async function readArticles(data: string, part: 'train' | 'test'): Promise<Document[]> {
  return readAll(await openDataFile(join(data, 'covid-qa', `${part}.json`)));
}

/** The first of the test file, with its articles from the shortest up, and their questions in order. */
export async function fixedQuestions(data: string, count: number): Promise<Marked[]> {
  const articles = await readArticles(data, 'test');
  return markedIn(
    articles.sort((a, b) => a.text.length - b.text.length),
    [],
  ).slice(0, count);
}
