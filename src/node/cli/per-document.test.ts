import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { TINY_BERT } from '../testing/mock-hub.ts';
import { noteRows, notesFolder } from '../testing/notes.ts';
import { bedside, expectRefusal, jsonLines, start, succeed } from '../testing/run.ts';

const MODEL = ['--model', TINY_BERT];
const many = (count: number) => ['id,text,label', ...noteRows(count)].join('\n');

it('tokenizes with special tokens, and offsets in code points', async () => {
  const cwd = notesFolder({ 'one.jsonl': JSON.stringify({ id: '007', text: '😀  a' }) });
  const rows = jsonLines(await succeed(cwd, 'tokenize', 'one.jsonl', ...MODEL));
  const offsets = JSON.parse('[[0, 0], [0, 1], [3, 4], [0, 0]]');
  expect(rows).toEqual([{ id: '007', ids: offsets.map(() => expect.any(Number)), offsets }]);
});

it('embeds across batches, in order, at unit length', async () => {
  const cwd = notesFolder({ 'many.csv': many(600) });
  const rows = jsonLines(await succeed(cwd, 'embed', 'many.csv', ...MODEL));
  expect(rows.map(({ id }) => id)).toEqual(Array.from({ length: 600 }, (_, i) => `n${i}`));
  for (const { embedding } of rows) expect(Math.hypot(...embedding)).toBeCloseTo(1, 4);
  expect(rows[0].embedding).not.toEqual(rows[1].embedding);
});

it('names the rows that it skips', async () => {
  const cwd = notesFolder({ 'gap.csv': 'id,text\n1,chest pain\n2,\n3,knee pain' });
  const { stdout, stderr } = await bedside(cwd, 'tokenize', 'gap.csv', ...MODEL);
  expect(jsonLines(stdout).map(({ id }) => id)).toEqual(['1', '3']);
  expect(stderr).toMatch(/Skipped 1 row \(row 3: /);
});

it('prints nothing if the last row cannot be used', async () => {
  const cwd = notesFolder({ 'late.csv': `${many(3000)}\nlast,${'a '.repeat(6e6)},bone` });
  expectRefusal(await bedside(cwd, 'tokenize', 'late.csv', ...MODEL), /late\.csv/);
});

it.each([
  ['absent.csv', /no file absent\.csv/],
  ['notes.csv --out ./notes.csv', /the file being read/],
  ['notes.csv --out tokens.doc', /\.jsonl, \.csv, \.tsv or \.xlsx/],
  ['notes.csv --out notes.csv/tokens.csv', /Cannot write/],
])('refuses %s', async (line, sentence) => {
  const cwd = notesFolder();
  const before = readFileSync(join(cwd, 'notes.csv'), 'utf8');
  expectRefusal(await bedside(cwd, 'tokenize', ...line.split(' '), ...MODEL), sentence);
  expect(readdirSync(cwd)).toEqual(['notes.csv']);
  expect(readFileSync(join(cwd, 'notes.csv'), 'utf8')).toBe(before);
});

it('ends quietly when its reader has had enough', async () => {
  const run = start(notesFolder({ 'many.csv': many(20_000) }), 'tokenize', 'many.csv', ...MODEL);
  await run.printed('stdout', '\n');
  run.child.stdout.destroy();
  expect(await run.result).toMatchObject({ code: 0, stderr: expect.not.stringContaining('EPIPE') });
});

// Windows has no way to send Ctrl-C to one child process.
it.runIf(process.platform !== 'win32')('leaves --out as it was after Ctrl-C', async () => {
  const cwd = notesFolder({ 'many.csv': many(100_000), 'out.jsonl': 'old' });
  const run = start(cwd, 'embed', 'many.csv', '--out', 'out.jsonl', ...MODEL);
  await run.printed('stderr', 'Embedding');
  run.child.kill('SIGINT');
  expect((await run.result).code).toBe(130);
  expect(readdirSync(cwd).sort()).toEqual(['many.csv', 'notes.csv', 'out.jsonl']);
  expect(readFileSync(join(cwd, 'out.jsonl'), 'utf8')).toBe('old');
});
