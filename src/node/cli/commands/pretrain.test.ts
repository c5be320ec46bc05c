import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { fixture } from '../../../model/testing/fixtures.ts';
import { topicNotes } from '../../../tasks/pretrain/testing/notes.ts';
import { inProcess } from '../../testing/in-process.ts';
import { notesFolder } from '../../testing/notes.ts';
import { bedside, jsonLines, start } from '../../testing/run.ts';

const rows = topicNotes(30).map(({ text, label }) => `${text},${label}`);
const NOTES = { 'notes.csv': ['text,category', ...rows, rows[0]].join('\n') };
it('ends on the same weights when it is killed and resumed, and they serve as --model', async () => {
  const cwd = notesFolder(NOTES);
  const [notes, model] = [join(cwd, 'notes.csv'), fixture('tiny-distilbert')];
  const pretrain = (out: string, ...flags: string[]) => [
    ...['pretrain', notes, '--model', model, '--out', join(cwd, out), '--device', 'cpu'],
    ...['--objective', 'category', '--steps', '40', '--batch-size', '4', ...flags],
  ];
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
  await inProcess(...pretrain('unbroken', '--threads', '1'));
  const weights = (folder: string) => readFileSync(join(cwd, folder, 'model.safetensors'));
  expect(weights('resumed').equals(weights('unbroken'))).toBe(true);

  const flags = ['--model', join(cwd, 'resumed'), '--device', 'cpu', '--threads', '1'];
  expect(jsonLines((await inProcess('embed', notes, ...flags)).stdout)).toHaveLength(31);
  await expect(inProcess(...pretrain('resumed'))).rejects.toThrow(/resumed is already there/);
});
