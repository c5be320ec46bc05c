import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { mixedNotes, TOPICS } from '../../../tasks/testing/notes.ts';
import { notesFolder } from '../../testing/notes.ts';
import { bedside, expectRefusal, succeed } from '../../testing/run.ts';

it('trains on a marked split with several labels a note, and writes them with their evidence', async () => {
  const notes = mixedNotes(120).filter(({ labels }) => labels.length > 0);
  const rows = notes.map(({ id, text, labels }, i) => ({
    id,
    text,
    label: labels.join('; '),
    Split: i < 20 ? 'Test' : 'train',
  }));
  const cwd = notesFolder({ 'sets.csv': Papa.unparse(rows) });
  const train =
    'train classify sets.csv --method baseline --out model --label-separator ; --split-column'.split(
      ' ',
    );
  expectRefusal(await bedside(cwd, ...train, 'spilt'), /no filled column "spilt"/);
  const report = await succeed(cwd, ...train, 'split');
  expect(report).toMatch(/Got every label of \d+ of 20 held-out notes right[^]*Micro F1/);

  const evaluation = JSON.parse(await succeed(cwd, 'evaluate', 'model', 'sets.csv', '--json'));
  expect(evaluation.microF1).toBeGreaterThan(0.95);
  await succeed(cwd, 'predict', 'model', 'sets.csv', '--evidence', '--out', 'answers.csv');
  const [first] = Papa.parse<Record<string, string>>(
    readFileSync(join(cwd, 'answers.csv'), 'utf8'),
    { header: true },
  ).data;
  expect(JSON.parse(first.labels)).toEqual(notes[0].labels);
  const strongest = JSON.parse(first.evidence).find(({ weight }) => weight === 1);
  expect(strongest.text).toBe(notes[0].text.slice(strongest.start, strongest.end));
  expect(TOPICS[strongest.label]).toContain(strongest.text.split(' ')[0]);
});
