import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bedside, expectRefusal, jsonLines, succeed } from '../../testing/run.ts';
import { scratch } from '../../testing/scratch.ts';

function folderWithNotes(): string {
  const folder = scratch();
  writeFileSync(
    join(folder, 'notes.csv'),
    'id,text\na,🙂 Denies chest pain. Sans fever. On zedol.\nb,Nothing to add today.\n',
  );
  writeFileSync(join(folder, 'own.csv'), 'code,term\nZ1,zedol\n');
  return folder;
}

test('with no lexicon it uses the starter', async () => {
  const [a, b] = jsonLines(await succeed(folderWithNotes(), 'match', 'notes.csv'));
  expect(a.spans).toHaveLength(2);
  expect(a.spans[0]).toEqual({
    ...{ start: 9, end: 19, text: 'chest pain', label: 'problem', score: 1 },
    ...{ negated: true, uncertain: false, historical: false, otherPerson: false, allergy: false },
    ...{ code: 'BEDSIDE:chest-pain', term: 'chest pain' },
  });
  expect(b).toEqual({ id: 'b', spans: [] });
});

test('a table has a row for each mention, by the lexicons and the edited cues given', async () => {
  const folder = folderWithNotes();
  const cues = await succeed(folder, 'defaults', 'cues');
  writeFileSync(join(folder, 'cues.txt'), `\ufeff${cues}\n[before: negated]\nsans\n`, 'utf16le');
  const flags = '--lexicon drug=own.csv starter --cues cues.txt --out out.csv'.split(' ');
  await succeed(folder, 'match', 'notes.csv', ...flags);
  const rows = readFileSync(join(folder, 'out.csv'), 'utf8').trim().split('\n');
  expect(rows.map((row) => row.split(',', 6).join())).toEqual([
    'id,status,start,end,text,label',
    'a,negated,9,19,chest pain,problem',
    'a,negated,26,31,fever,problem',
    'a,present,36,41,zedol,drug',
    'b,,,,,',
  ]);
});

test('the output never replaces a lexicon', async () => {
  const flags = '--lexicon drug=own.csv --out own.csv'.split(' ');
  expectRefusal(await bedside(folderWithNotes(), 'match', 'notes.csv', ...flags), /being read/);
});

test('notes named after the lexicons get the remedy', async () => {
  const result = await bedside(folderWithNotes(), 'match', '--lexicon', 'own.csv', 'notes.csv');
  expectRefusal(result, /name the notes before/);
});
