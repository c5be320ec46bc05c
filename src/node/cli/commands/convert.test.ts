import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { collect } from '../../../data/testing/read-all.ts';
import { openDataFile } from '../../data-file.ts';
import { TINY_BERT } from '../../testing/mock-hub.ts';
import { notesFolder } from '../../testing/notes.ts';
import { bedside, expectRefusal, jsonLines, succeed } from '../../testing/run.ts';

const NOTE = {
  id: 'a',
  text: '😀 Aspirin eased pain',
  label: '__proto__',
  patient: '007',
  date: '2024-03-09',
  spans: [
    { start: 2, end: 9, label: 'Drug' },
    { start: 16, end: 20, label: 'Symptom' },
  ],
  relations: [{ from: 0, to: 1, label: 'treats' }],
  metadata: { ward: 'East' },
};
const ANNOTATED = { 'a.jsonl': `${JSON.stringify(NOTE)}\n` };
const linesOf = (cwd, name) => jsonLines(readFileSync(join(cwd, name), 'utf8'));

it('inspects, for a script and for a person', async () => {
  const cwd = notesFolder({ 'a.jsonl': `${ANNOTATED['a.jsonl']}{"text":"Cough"}\n{"text":""}\n` });
  const found = JSON.parse(await succeed(cwd, 'inspect', 'a.jsonl', '--json'));
  expect(found).toMatchObject({ format: 'jsonl', documents: 2, spans: 2, relations: 1 });
  expect(Object.entries(found.labels)).toEqual([['__proto__', 1]]);
  expect(found.warnings).toContain('Skipped 1 row (line 3: it has no text).');
  expect(await succeed(cwd, 'inspect', 'a.jsonl')).toMatch(
    /2 documents.*\(unlabelled\) +1.*spans +2/s,
  );
});

it('loses nothing on the way through a workbook', async () => {
  const cwd = notesFolder(ANNOTATED);
  await succeed(cwd, 'convert', 'a.jsonl', '--out', 'b.xlsx');
  await succeed(cwd, 'convert', 'b.xlsx', '--out', 'new/c.jsonl');
  expect(linesOf(cwd, 'new/c.jsonl')).toEqual([NOTE]);
});

it.each(['corpus', 'corpus.zip'])(
  'writes brat as %s, and says what it cannot hold',
  async (out) => {
    const cwd = notesFolder(ANNOTATED);
    const { stderr } = await bedside(cwd, 'convert', 'a.jsonl', '--out', out);
    expect(stderr).toMatch(/brat cannot hold patient ids/);
    await succeed(cwd, 'convert', out, '--out', 'c.jsonl');
    const { id, text, spans, relations } = NOTE;
    expect(linesOf(cwd, 'c.jsonl')).toEqual([{ id, text, spans, relations }]);
  },
);

it('asks for the order of day and month', async () => {
  const cwd = notesFolder({ 'd.csv': 'text,seen\nCough,01/02/2024\n' });
  const command = ['convert', 'd.csv', '--out', 'd.jsonl', '--date-column', 'seen'];
  expectRefusal(await bedside(cwd, ...command), /--date-order/);
  await succeed(cwd, ...command, '--date-order', 'day-first');
  expect(linesOf(cwd, 'd.jsonl')[0].date).toBe('2024-02-01');
});

it.each([
  ['late.csv --out old.jsonl', /Row 602 .*never closed/],
  ['late.csv --out corpus', /Row 602 .*never closed/],
  ['long.csv --out long.xlsx', /32,767 characters/],
  ['notes.csv --out notes.csv', /the file being read/],
  ['notes.csv --out .', /already there/],
  ['notes.csv --out notes.pdf', /end --out in/],
])('refuses %s and leaves everything as it was', async (line, sentence) => {
  const cwd = notesFolder({
    'late.csv': `id,text\n${'1,Cough\n'.repeat(600)}2,"Cut`,
    'long.csv': `id,text\n1,${'a'.repeat(40_000)}\n`,
    'old.jsonl': 'old',
  });
  const before = readdirSync(cwd);
  expectRefusal(await bedside(cwd, 'convert', ...line.split(' ')), sentence);
  expect(readdirSync(cwd)).toEqual(before);
  expect(readFileSync(join(cwd, 'old.jsonl'), 'utf8')).toBe('old');
});

it('takes a folder, and writes a workbook, in the commands that work per note', async () => {
  const cwd = notesFolder();
  mkdirSync(join(cwd, 'letters/heart'), { recursive: true });
  writeFileSync(join(cwd, 'letters/heart/a.txt'), 'chest pain');
  await succeed(cwd, 'tokenize', 'letters', '--out', 'tokens.xlsx', '--model', TINY_BERT);
  const data = await openDataFile(join(cwd, 'tokens.xlsx'), { text: 'ids' });
  expect(await collect(data.documents())).toMatchObject([{ id: 'heart/a' }]);
});

// NTFS would write the 4 GB out.
it.runIf(process.platform !== 'win32')('sees all of a file of over 4 GB', async () => {
  const path = join(notesFolder({ 'big.zip': 'PK\x03\x04' }), 'big.zip');
  truncateSync(path, 2 ** 32 + 100);
  await expect(openDataFile(path)).rejects.toThrow(/limit of 1 GB/);
});

it('notices a file that changes while it is read', async () => {
  const path = join(notesFolder(), 'notes.csv');
  const data = await openDataFile(path);
  appendFileSync(path, '\n');
  await expect(collect(data.documents())).rejects.toMatchObject({ name: 'NotReadableError' });
});
