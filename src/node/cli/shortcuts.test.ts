import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { noteRows, notesFolder } from '../testing/notes.ts';
import { bedside, expectRefusal, succeed } from '../testing/run.ts';

const rows = noteRows(80).map((row) => row.replace(',bone', ' at Quillmoor Clinic,bone'));
const train = (line: string) => `train ${line} notes.csv --method baseline --out model`.split(' ');

it('writes the shortcut report beside a triage model, and trains again with a mask', async () => {
  const cwd = notesFolder({ 'notes.csv': ['id,text,label', ...rows].join('\n') });
  const report = () => JSON.parse(readFileSync(join(cwd, 'shortcuts.json'), 'utf8'));
  const command = train('triage --shortcuts shortcuts.json --overwrite');
  expect(await succeed(cwd, ...command)).toMatch(/Under 128 +12 [^]*The 90% sets/);
  expect(report().shortcuts[0]).toMatchObject({ phrase: 'Quillmoor Clinic', label: 'bone' });

  await succeed(cwd, ...command, '--mask', 'Quillmoor Clinic');
  expect(JSON.stringify(report())).not.toContain('Quillmoor');
  for (const name of readdirSync(join(cwd, 'model'))) {
    expect(readFileSync(join(cwd, 'model', name), 'utf8')).not.toMatch(/quil/i);
  }
});

it.each([
  ['triage --shortcuts model/shortcuts.json', /outside --out/],
  ['triage --referrals sent.csv --shortcuts sent.csv', /sent.csv is the file being read/],
  ['classify --shortcuts shortcuts.json', /--shortcuts is for triage/],
  ['classify --strategy vote', /--strategy is for triage/],
])('refuses "train %s"', async (line, message) => {
  expectRefusal(await bedside(notesFolder({ 'sent.csv': '' }), ...train(line)), message);
});
