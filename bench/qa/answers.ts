/** Each side's answers on disk, a line a question, so that a part goes on from where it was stopped. */
import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Marked } from '../../src/tasks/qa/questions.ts';
import type { Answer } from '../../src/tasks/qa/types.ts';
import { say } from '../harness/row.ts';

export interface Kept {
  readonly id: Marked['id'];
  readonly answer: Answer | null;
  readonly seconds: number;
}

export async function keptAnswers(folder: string, side: string): Promise<Map<Kept['id'], Kept>> {
  const path = join(folder, `${side}.jsonl`);
  const lines = existsSync(path) ? (await readFile(path, 'utf8')).split('\n').filter(Boolean) : [];
  return new Map(lines.map((line) => JSON.parse(line) as Kept).map((kept) => [kept.id, kept]));
}

export async function answerRest(
  folder: string,
  side: string,
  questions: readonly Marked[],
  ask: (question: Marked) => Promise<Answer | null>,
): Promise<void> {
  await mkdir(folder, { recursive: true });
  const kept = await keptAnswers(folder, side);
  for (const [i, question] of questions.entries()) {
    if (kept.has(question.id)) continue;
    const started = performance.now();
    const answer = await ask(question);
    const line: Kept = { id: question.id, answer, seconds: (performance.now() - started) / 1000 };
    await appendFile(join(folder, `${side}.jsonl`), `${JSON.stringify(line)}\n`);
    say(`${side}: ${i + 1} of ${questions.length}, in ${line.seconds.toFixed(1)} s`);
  }
}
