import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { TINY_BERT } from '../../testing/mock-hub.ts';
import { noteRows, notesFolder } from '../../testing/notes.ts';
import { bedside, expectRefusal, jsonLines, start, succeed } from '../../testing/run.ts';

const train = (line: string) => ['train', 'classify', ...line.split(' ')];
const csv = (header: string, rows: string[]) => [header, ...rows].join('\n');

/** With a copy of the tiny checkpoint in base/. */
function project(files?: Record<string, string>) {
  const cwd = notesFolder(files);
  cpSync(TINY_BERT, join(cwd, 'base'), { recursive: true });
  return cwd;
}

it('trains, evaluates and predicts, from anywhere, and after the base has moved', async () => {
  const cwd = project();
  const report = await succeed(cwd, ...train('notes.csv --model base --epochs 2 --out model'));
  expect(report).toMatch(/Got \d+ of \d+ held-out notes right; the word-count baseline got \d+/);
  expect(report).toMatch(/Macro F1 +\d\.\d{3} \(\d\.\d\d to \d\.\d\d\)/);

  const elsewhere = join(cwd, 'elsewhere');
  mkdirSync(elsewhere);
  const predictions = jsonLines(await succeed(elsewhere, 'predict', '../model', '../notes.csv'));
  expect(predictions[0]).toEqual({
    id: 'n0',
    label: 'heart',
    scores: { bone: expect.any(Number), heart: expect.any(Number) },
    review: expect.any(Boolean),
    unfamiliar: expect.any(Boolean),
  });
  const right = predictions.filter(({ label }, i) => label === (i % 2 ? 'bone' : 'heart')).length;
  expect(right).toBeGreaterThan(70);
  const evaluation = JSON.parse(await succeed(cwd, 'evaluate', 'model', 'notes.csv', '--json'));
  expect(evaluation).toMatchObject({ task: 'classify', n: 80, accuracy: right / 80 });

  renameSync(join(cwd, 'base'), join(cwd, 'moved'));
  expectRefusal(await bedside(cwd, 'predict', 'model', 'notes.csv'), /--model/);
  const moved = await succeed(cwd, 'predict', 'model', 'notes.csv', '--model', 'moved');
  expect(jsonLines(moved)).toEqual(predictions);
});

it('saves a zip, which it replaces only when asked', async () => {
  const cwd = project();
  const command = train('notes.csv --method baseline --out model.zip --json');
  expect(JSON.parse(await succeed(cwd, ...command)).labels).toEqual(['bone', 'heart']);
  const again = await bedside(cwd, ...command);
  expectRefusal(again, /--overwrite/);
  expect(again.stderr).not.toContain('Training');
  await succeed(cwd, ...command, '--overwrite');

  await succeed(cwd, 'predict', 'model.zip', 'notes.csv', '--out', 'new/labels.csv');
  const lines = readFileSync(join(cwd, 'new/labels.csv'), 'utf8').trimEnd().split('\n');
  expect(lines[0]).toBe('id,label,scores.bone,scores.heart,review,unfamiliar');
  expect(lines).toHaveLength(81);
});

it('evaluates on the columns that it trained on, skipping empty labels', async () => {
  const rows = noteRows(80).map((row) => `${row},see the letter,other`);
  const cwd = project({
    'odd.csv': csv('id,letter,team,text,label', rows),
    'gap.csv': csv('id,letter,team,text,label', [...rows.slice(0, 10), 'x,hip pain,,none,other']),
  });
  const columns = '--text-column letter --label-column team';
  await succeed(cwd, ...train(`odd.csv ${columns} --method baseline --out model`));
  expect(await succeed(cwd, 'evaluate', 'model', 'gap.csv')).toContain('Got 10 of 10 notes right.');
});

// Windows has no way to send Ctrl-C to one child process.
it.runIf(process.platform !== 'win32')('saves what it has learned at Ctrl-C', async () => {
  const cwd = project();
  const run = start(cwd, ...train('notes.csv --model base --epochs 1000 --out model --json'));
  await run.printed('stderr', 'learning');
  run.child.kill('SIGINT');
  const { code, stdout } = await run.result;
  expect(code).toBe(0);
  expect(JSON.parse(stdout).report.ending).toBe('stopped');
  expect(jsonLines(await succeed(cwd, 'predict', 'model', 'notes.csv'))).toHaveLength(80);
});

it('resumes a killed run, and ends with the weights of an unbroken one', async () => {
  const cwd = project();
  const command = (out: string) =>
    train(`notes.csv --model base --epochs 30 --device cpu --threads 1 --out ${out}`);
  const run = start(cwd, ...command('model'));
  const state = join(cwd, 'model.unfinished');
  await vi.waitUntil(() => existsSync(state), { timeout: 30_000, interval: 5 });
  run.child.kill('SIGKILL');
  await run.result;
  expect(existsSync(join(cwd, 'model'))).toBe(false);

  const changed = await bedside(cwd, ...command('model'), '--resume', '--seed', '1');
  expect([changed.code, changed.stderr]).toEqual([2, expect.stringContaining('other notes')]);
  await succeed(cwd, ...command('model'), '--resume');
  await succeed(cwd, ...command('unbroken'));
  for (const file of ['adapter_model.safetensors', 'head.safetensors']) {
    expect(readFileSync(join(cwd, 'model', file))).toEqual(
      readFileSync(join(cwd, 'unbroken', file)),
    );
  }
  expect(existsSync(state)).toBe(false);
});

it('keeps its model if something takes its place during training', async () => {
  const cwd = project();
  const run = start(cwd, ...train('notes.csv --model base --epochs 2 --out model'));
  await run.printed('stderr', 'Training');
  writeFileSync(join(cwd, 'model'), 'mine');
  const { code, stderr } = await run.result;
  expect(code).toBe(2);
  const rescue = /saved to (.+) instead/.exec(stderr)![1];
  await succeed(cwd, 'predict', rescue, 'notes.csv');
  rmSync(rescue, { recursive: true });
});

describe('bad input gets one sentence, and writes nothing', () => {
  const write = (file: string, text: string) => (cwd: string) =>
    writeFileSync(join(cwd, file), text);
  const oneClass = noteRows(40).filter((row) => row.endsWith('bone'));
  const cutOff = (cwd: string) => truncateSync(join(cwd, 'base/model.safetensors'), 10_000);

  it.each([
    ['no such column', () => {}, ['--label-column', 'team'], /notes\.csv.*"team"/],
    [
      'one class',
      write('notes.csv', csv('id,text,label', oneClass)),
      [],
      /notes\.csv have only one label/,
    ],
    ['an empty file', write('notes.csv', ''), [], /notes\.csv.*empty/],
    ['an unknown architecture', write('base/config.json', '{"model_type":"mamba"}'), [], /mamba/],
    ['cut-off weights', cutOff, [], /cut off/],
    [
      'a page as weights',
      write('base/model.safetensors', '<!DOCTYPE html><html>'),
      [],
      /not a safetensors/,
    ],
    ['nowhere to write', () => {}, ['--out', 'notes.csv/model'], /Cannot write/],
  ])('%s', async (_, spoil, flags, sentence) => {
    const cwd = project();
    spoil(cwd);
    const result = await bedside(cwd, ...train('notes.csv --model base --out model'), ...flags);
    expectRefusal(result, sentence);
    expect(existsSync(join(cwd, 'model'))).toBe(false);
  });
});
