import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fixture } from '../../../model/testing/fixtures.ts';
import { topicNotes } from '../../../tasks/testing/notes.ts';
import { saveExport } from '../../exchange.ts';
import { bedside, expectRefusal, ROOT, succeed } from '../../testing/run.ts';
import { scratch } from '../../testing/scratch.ts';

test('an adapter comes in from PEFT, goes out merged, and both are trained from', async () => {
  const cwd = scratch();
  const run = (line: string) => succeed(cwd, ...line.split(' '));
  const zip = await readFile(join(ROOT, 'src/tasks/exchange/fixtures/peft/bert.lora.zip'));
  await saveExport(unzipSync(zip), join(cwd, 'theirs'));
  const lines = topicNotes(12).map((note) => JSON.stringify(note));
  await writeFile(join(cwd, 'notes.jsonl'), lines.join('\n'));

  const base = ['--model', fixture('tiny-bert')];
  await succeed(cwd, ...'import theirs --labels heart,joints,skin --out ours'.split(' '), ...base);
  await run('export ours --format merged --out merged');
  const trained = await run(
    'train classify notes.jsonl --adapter theirs --model merged --epochs 1 --out next --json',
  );
  expect(JSON.parse(trained).options).toMatchObject({ method: 'lora', rank: 2, alpha: 6 });

  const again = await bedside(cwd, ...'export ours --format peft --out merged'.split(' '));
  expectRefusal(again, /merged is already there/);
  expect((await readdir(cwd)).sort()).toEqual(['merged', 'next', 'notes.jsonl', 'ours', 'theirs']);
});
