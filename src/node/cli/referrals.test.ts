import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { triageTables } from '../../referrals/testing/tables.ts';
import { notesFolder } from '../testing/notes.ts';
import { bedside, expectRefusal, jsonLines, succeed } from '../testing/run.ts';

const rowsOf = (csv: string) =>
  Papa.parse<Record<string, string>>(csv.trim(), { header: true }).data;

it('trains on accepted referrals, and answers every one from its own notes', async () => {
  const { notes, referrals } = triageTables();
  const cwd = notesFolder({
    'notes.csv': notes,
    'referrals.csv': referrals.replace('team', 'sent').replace('\n', '\nx,9999,,2024-02-01,\r\n'),
  });
  const tables = ['notes.csv', '--referrals', 'referrals.csv'];
  const train = ['train', 'triage', ...tables, '--method', 'baseline', '--out', 'model'];
  expectRefusal(await bedside(cwd, ...train), /no column that looks like teams.*--team-column/);
  const trained = await bedside(cwd, ...train, '--team-column', 'sent');
  expect(trained.stderr).toMatch(/Of 67 referrals, 57 can[^]*6 +Rejected[^]*Team +Referrals/);
  expect(trained.stdout).toContain('held-out referrals');

  const early = ['--extract-date', '2024-05-01', '--json'];
  const { n, referrals: summary } = JSON.parse(
    await succeed(cwd, 'evaluate', 'model', ...tables, ...early),
  );
  expect(summary.counts.recent).toBeGreaterThan(0);
  expect(n).toBe(57 - summary.counts.recent);

  const [unknown, ...answers] = jsonLines(
    await succeed(cwd, 'predict', 'model', ...tables, '--evidence'),
  );
  expect(unknown).toMatchObject({ id: 'x', label: null, review: true, notes: 0 });
  expect(answers).toHaveLength(66);
  expect(answers.at(-1)).toMatchObject({
    label: 'skin',
    notes: 2,
    bounces: [{ id: 'b59', team: 'joints' }],
  });
  const byId = new Map(rowsOf(notes).map((note) => [note.id, note]));
  for (const { patient, evidence, passages } of answers) {
    expect(Math.min(evidence.length, passages.length)).toBeGreaterThan(0);
    for (const { note, start, end, text } of [...evidence, ...passages]) {
      expect(note).not.toMatch(/later/);
      expect(byId.get(note)!.patient).toBe(patient);
      expect([...byId.get(note)!.text].slice(start, end).join('')).toBe(text);
    }
  }
  await succeed(cwd, 'predict', 'model', ...tables, '--out', 'answers.csv');
  const written = rowsOf(readFileSync(join(cwd, 'answers.csv'), 'utf8'));
  expect(written.map(({ label }) => label)).toEqual(['', ...answers.map(({ label }) => label)]);
});

it.each([
  [/--referrals is for triage/, 'classify --referrals notes.csv'],
  [/--extract-date needs --referrals/, 'triage --extract-date 2024-01-01'],
])('refuses options that would do nothing: %s', async (sentence, words) => {
  const [task, ...flags] = words.split(' ');
  const result = await bedside(notesFolder(), 'train', task, 'notes.csv', '--out', 'm', ...flags);
  expectRefusal(result, sentence);
});
