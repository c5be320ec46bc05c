import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { TINY_BERT } from '../../testing/mock-hub.ts';
import { notesFolder } from '../../testing/notes.ts';
import { bedside, expectRefusal, jsonLines, succeed } from '../../testing/run.ts';

const TINY = ['--model', TINY_BERT, '--device', 'cpu', '--threads', '1'];

it('plans from sizes with no model, and refuses billions given as units', async () => {
  const cwd = notesFolder();
  const flags = ['--params', '65B', '--corpus-gb', '500', '--gpu-price', '6', '--json'];
  const plan = JSON.parse(await succeed(cwd, 'plan', ...flags));
  expect(plan).toMatchObject({ params: 65e9, tokens: 175e9, gigabytes: 500 });
  expect([plan.cost, plan.gpuHours].map((each) => Math.round(each / 100))).toEqual([7644, 1274]);
  expect(plan.computer).toBeUndefined();
  expectRefusal(await bedside(cwd, 'plan', '--params', '7'), /may end in K, M, B or T/);
});

it('measures notes, and estimates every method on them', async () => {
  const printed = await succeed(notesFolder(), 'plan', 'notes.csv', ...TINY, '--json');
  const { corpus, constants, tokens, computer } = JSON.parse(printed);
  expect(constants.tokensPerGb).toBe(corpus.tokensPerGb);
  expect(tokens / corpus.tokens).toBeCloseTo(1, 2);
  expect(computer.classify).toMatchObject({ notes: 68, example: false });
  for (const figure of ['seconds', 'bytes']) {
    const of = (name: string) =>
      computer.classify.runs.find(({ method }: { method: string }) => method === name)[figure];
    expect(of('baseline')).toBeLessThan(of('head'));
    expect(of('head')).toBeLessThan(of('lora'));
  }
  expect(computer.pretrain.runs).toHaveLength(4);
});

it('analyses a sample of the notes, and writes their map', async () => {
  const cwd = notesFolder();
  const flags = ['--sample', '40', '--shots', '4', '--draws', '2', '--out', 'map.jsonl'];
  const printed = await succeed(cwd, 'analyse', 'notes.csv', ...TINY, ...flags);
  expect(printed).toMatch(/^Measured on a sample of 40 of 80 notes \(seed 0/);
  expect(printed).toMatch(/4 notes a label +[01]\.\d{3} \(/);
  const places = jsonLines(readFileSync(join(cwd, 'map.jsonl'), 'utf8'));
  expect(new Set(places.map(({ x, y }) => `${x + y}`)).size).toBe(40);
});
