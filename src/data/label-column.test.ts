import fc from 'fast-check';
import { expect, test } from 'vitest';
import { needsAsking } from './preview.ts';
import { previewTable } from './read.ts';
import { summarise } from './summary.ts';
import { fileOf, readAll, refusal, written } from './testing/read-all.ts';
import { TABLE_FORMATS } from './write.ts';

const NOTE = 'Seen in clinic with a cough';
const csv = (cells, name = 'label') =>
  `text,${name}\n${cells.map((cell) => `${NOTE},"${cell.replaceAll('"', '""')}"\n`).join('')}`;
const jsonl = (records) =>
  fileOf(records.map((each) => JSON.stringify(each)).join('\n'), 'a.jsonl');
const answers = ({ documents }) => documents.map(({ label, labels }) => labels ?? label);
const LISTS = [['a'], ['a', 'b'], ['b'], ['c', 'a'], ['b', 'c']];

test.each([';', '; ', '|', ', ', '\n'])(
  'plain lists parted by %j are split, and say so',
  async (mark) => {
    const read = await readAll(csv(LISTS.map((list) => list.join(mark))));
    expect(answers(read)).toEqual(LISTS);
    expect(read.columns.labelSeparator).toBe(mark[0]);
    expect(read.warnings).toEqual([expect.stringContaining('--label-separator ""')]);
  },
);

test.each([
  [['Ear, nose and throat', 'Obstetrics / Gynecology', 'Cardiovascular / Pulmonary', 'Urology']],
  [['Pneumonia', 'Pneumonia, viral', 'Meningitis, bacterial', 'Asthma, acute', 'Asthma']],
  [['[unsure]', 'N/a or other', 'urgent']],
])('%j are single labels', async (cells) => {
  const read = await readAll(csv(cells));
  expect(answers(read)).toEqual(cells);
  expect(read.warnings).toEqual([]);
  expect(needsAsking(await previewTable(fileOf(csv(cells))))).toBe(false);
});

test.each([
  [['HIV', 'HCV', 'HIV; HCV']],
  [['T1', 'T2', 'T3', 'T1/T2', 'T2/T3']],
  [['Sepsis', 'Sepsis, viral', 'Sepsis, bacterial', 'Meningitis, viral', 'Meningitis, bacterial']],
])('%j are not split, and the doubt is told', async (cells) => {
  const read = await readAll(csv(cells));
  expect(answers(read)).toEqual(cells);
  expect(read.warnings).toEqual([expect.stringMatching(/one label or several.*--label-separator/)]);
  expect(needsAsking(await previewTable(fileOf(csv(cells))))).toBe(true);
  expect((await readAll(csv(cells), { labelSeparator: '' })).warnings).toEqual([]);
});

test('a named separator splits, and an empty cell stays unlabelled', async () => {
  const read = await readAll(csv(['a / b / a', 'B', '', '[]']), { labelSeparator: '/' });
  expect(answers(read)).toEqual([['a', 'b'], ['b'], undefined, []]);
  expect(summarise(read.documents)).toMatchObject({
    unlabelled: 1,
    labels: [
      { label: 'b', count: 2 },
      { label: 'a', count: 1 },
    ],
    conflicts: [{ labels: ['a', 'b'] }],
  });
});

test("a model's separator reads a file that would not show it", async () => {
  const { columns } = await readAll(csv(LISTS.map((list) => list.join('|'))));
  expect(answers(await readAll(csv(['a|b', 'c']), {}, { remembered: columns }))).toEqual([
    ['a', 'b'],
    ['c'],
  ]);
});

test('lists that begin far down the column do not become classes', async () => {
  const singles = Array(600).fill('a');
  const parted = csv([...singles, ...LISTS.map((list) => list.join(';'))]);
  expect((await refusal(parted, {}, { label: true })).message).toContain('--label-separator ";"');
  expect((await refusal(csv([...singles, '["a","b"]']))).message).toContain('row 602');
  const late = jsonl(
    [...singles.map((label) => [label]), ['a', 'b']].map((label) => ({ text: NOTE, label })),
  );
  expect(answers(await readAll(late)).slice(-2)).toEqual([['a'], ['a', 'b']]);
});

test('lists as Python and NumPy print them', async () => {
  const read = await readAll(csv([`['a, b', "Crohn's"]`, `['x' 'y']`, '[1, 2]', '[]']));
  expect(answers(read)).toEqual([['a, b', "Crohn's"], ['x', 'y'], ['1', '2'], []]);
});

test('doccano and Label Studio give lists only if some note has several', async () => {
  const doccano = (lists) => jsonl(lists.map((label) => ({ text: NOTE, label, Comments: [] })));
  expect(answers(await readAll(doccano([['a'], []])))).toEqual(['a', undefined]);
  expect(answers(await readAll(doccano([['a'], [], ['a', 'b']])))).toEqual([
    ['a'],
    undefined,
    ['a', 'b'],
  ]);
  const results = [[{ result: [{ value: { choices: ['a', 'b'] } }] }], [{ result: [] }], []];
  const tasks = results.map((annotations) => ({ annotations, data: { text: NOTE } }));
  expect(answers(await readAll(fileOf(JSON.stringify(tasks), 'a.json')))).toEqual([
    ['a', 'b'],
    [],
    undefined,
  ]);
});

test.each(TABLE_FORMATS)('lists of labels come back from %s', async (format) => {
  const label = fc.constantFrom('a; b', 'Œdème 😀', '=1+1', '__proto__', '"x"', '[]', 'a\\', '007');
  const labels = fc.option(fc.uniqueArray(label, { maxLength: 3 }), { nil: undefined });
  const property = fc.asyncProperty(fc.array(labels, { minLength: 1 }), async (lists) => {
    const documents = lists.map((labels, at) => ({
      id: `n${at}`,
      text: NOTE,
      ...(labels && { labels }),
      metadata: { ward: 'East' },
    }));
    fc.pre(lists.some(Boolean));
    const read = await readAll(fileOf(await written(documents, format), `a.${format}`));
    expect(read.documents).toEqual(documents);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
