import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { fixture } from '../../../model/testing/fixtures.ts';
import { topicNotes } from '../../../tasks/pretrain/testing/notes.ts';
import { notesFolder } from '../../testing/notes.ts';
import { bedside, expectRefusal, jsonLines, start, succeed } from '../../testing/run.ts';

const rows = topicNotes(30).map(({ text, label }) => `${text},${label}`);
const NOTES = { 'notes.csv': ['text,category', ...rows, rows[0]].join('\n') };
const pretrain = (out: string, ...flags: string[]) => [
  ...['pretrain', 'notes.csv', '--model', fixture('tiny-distilbert'), '--out', out],
  ...['--objective', 'category', '--steps', '40', '--batch-size', '4', '--device', 'cpu', ...flags],
];

it('ends on the same weights when it is killed and resumed, and they serve as --model', async () => {
  const cwd = notesFolder(NOTES);
  const killed = start(cwd, ...pretrain('resumed', '--threads', '1'));
  const state = join(cwd, 'resumed.unfinished');
  await vi.waitUntil(() => existsSync(state), { timeout: 60_000, interval: 5 });
  killed.child.kill('SIGKILL');
  await killed.result;
  expect(existsSync(join(cwd, 'resumed'))).toBe(false);

  const resumed = await bedside(cwd, ...pretrain('resumed', '--resume', '--threads', '2'));
  expect(resumed.stderr).not.toContain('starts afresh');
  expect(resumed.stdout).toContain('Took 40 steps over 30 notes. 1 repeated note was left out.');
  expect(existsSync(state)).toBe(false);
  await succeed(cwd, ...pretrain('unbroken', '--threads', '1'));
  const weights = (folder: string) => readFileSync(join(cwd, folder, 'model.safetensors'));
  expect(weights('resumed').equals(weights('unbroken'))).toBe(true);

  const embedded = await succeed(cwd, 'embed', 'notes.csv', '--model', 'resumed', '--threads', '1');
  expect(jsonLines(embedded)).toHaveLength(31);
  expectRefusal(await bedside(cwd, ...pretrain('resumed')), /resumed is already there/);
});
