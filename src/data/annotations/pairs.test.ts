import { expect, test } from 'vitest';
import { readAll } from '../testing/read-all.ts';
import { labelled } from './testing/open-all.ts';

async function read(...rows: string[]) {
  const header = 'text,e1_start,e1_end,e1_type,e2_start,e2_end,e2_type';
  const { documents, warnings } = await readAll(`${[header, ...rows].join('\n')}\n`);
  return { mentions: documents.map(labelled), warnings };
}

const BOTH = ['codeine/drug', 'senna/drug'];

test.each([
  [
    'an accented letter as one character',
    'Cafe\u0301 gave codeine and senna.,10,17,drug,22,27,drug',
  ],
  ['a line end as one character', '"Seen\r\ngave codeine and senna.",10,17,drug,22,27,drug'],
  ['UTF-16 units', 'Ok😀 gave codeine and senna.,10,17,drug,22,27,drug'],
])('with no mention quoted, whole words show that offsets count %s', async (counting, row) => {
  expect(await read(row)).toEqual({
    mentions: [BOTH],
    warnings: [expect.stringContaining(counting)],
  });
});

test('a mention within a word stays where the table puts it', async () => {
  expect(await read('Ok😀 gave cocodeine and senna.,11,18,drug,23,28,drug')).toEqual({
    mentions: [BOTH],
    warnings: [],
  });
});

test('a type has one spelling, and digits may be of full width', async () => {
  const rows = ['0,7,Drug.,12,17,drug', '０,７,drug,12,17,drug'];
  const { mentions } = await read(...rows.map((row) => `codeine and senna were given.,${row}`));
  expect(mentions).toEqual([BOTH, BOTH]);
});
