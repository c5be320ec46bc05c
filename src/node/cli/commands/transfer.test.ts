import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { fixture } from '../../../model/testing/fixtures.ts';
import { eventNotes } from '../../../tasks/relations/testing/notes.ts';
import { succeed } from '../../testing/run.ts';
import { scratch } from '../../testing/scratch.ts';

function withNotes(count: number): string {
  const cwd = scratch();
  const notes = eventNotes(count).map((note, i) => ({ ...note, site: i % 4 ? 'south' : 'north' }));
  writeFileSync(join(cwd, 'notes.jsonl'), notes.map((note) => JSON.stringify(note)).join('\n'));
  return cwd;
}

test('transfer takes its cohort from a column', async () => {
  const flags = ['--cohort', 'North', '--cohort-column', 'Site', '--method', 'baseline', '--json'];
  const printed = await succeed(withNotes(28), 'transfer', 'relations', 'notes.jsonl', ...flags);
  expect(JSON.parse(printed)).toMatchObject({
    counts: { train: 18, home: 3, cohort: 7 },
    methods: [{ measures: [{ title: 'Trigger F1' }, { title: 'End-to-end F1' }] }],
  });
});

test('predict writes events as brat', async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'notes.csv'), 'id,text\na,The patient no cough and rash.\n');
  const model = fileURLToPath(new URL('../../../tasks/fixtures/relations-v2.zip', import.meta.url));
  await succeed(
    cwd,
    'predict',
    model,
    'notes.csv',
    '--model',
    fixture('tiny-bert'),
    '--out',
    'brat',
  );
  const lines = readFileSync(join(cwd, 'brat', 'a.ann'), 'utf8').split('\n');
  expect(lines).toEqual(
    expect.arrayContaining([
      'T1\tStatus 12 14\tno',
      'A1\tValue T1 none',
      'E1\tSymptom:T2 State:T1',
      'E2\tSymptom:T3 State:T1',
    ]),
  );
});
