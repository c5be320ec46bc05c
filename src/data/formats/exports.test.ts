import { expect, test } from 'vitest';
import { previewTable } from '../read.ts';
import { fileOf, fixture, folderOf, readAll, refusal } from '../testing/read-all.ts';

const texts = ({ documents }) => documents.map(({ text }) => text);

test('quotation marks escaped with backslashes', async () => {
  const rows = [
    String.raw`1,"Says \"tight\",` + '\nworse",a',
    String.raw`2,"In C:\\",b`,
    String.raw`3,A 5\" scar,a`,
  ];
  const read = await readAll(['id,text,label', ...rows].join('\n'));
  expect(texts(read)).toEqual(['Says "tight",\nworse', 'In C:\\', 'A 5" scar']);
  expect(read).toMatchObject({ warnings: [], skipped: [] });
});

test('a backslash before a closing quotation mark is text in an ordinary file', async () => {
  expect(texts(await readAll('id,text\n1,"a \\\\ b\\"\n2,"c ""d"""\n'))).toEqual([
    'a \\\\ b\\',
    'c "d"',
  ]);
});

test('the parts of a table are read as one, in order', async () => {
  const read = await readAll(
    folderOf({
      'part-10.csv': 'label;text\nb;Rash\nb;\n',
      'part-2.csv': 'text,label\nCough,a\n',
      'part-3.csv': 'text,label\n',
      _SUCCESS: '',
    }),
  );
  expect(read.documents).toEqual([
    { id: '1', text: 'Cough', label: 'a' },
    { id: '2', text: 'Rash', label: 'b' },
  ]);
  expect(read.skipped).toEqual([{ place: 'part-10.csv, row 3', reason: 'it has no text' }]);
  expect(read.warnings).toEqual([expect.stringContaining('one table')]);
});

test.each([
  ['notes.csv', 'text\nCough\n'],
  ['a.txt', 'Cough'],
])('a README beside %s is not a note', async (name, content) => {
  const read = await readAll(folderOf({ [name]: content, 'README.md': 'About these notes' }));
  expect(texts(read)).toEqual(['Cough']);
  expect(read.skipped).toMatchObject([{ place: 'README.md' }]);
});

test('Parquet lists and times of day', async () => {
  const { documents } = await readAll(fileOf(fixture('types.parquet')));
  expect(documents.map(({ labels }) => labels)).toEqual([['pain', 'cardiac'], []]);
  const time = '09:05:07';
  expect(documents.map(({ metadata }) => metadata)).toEqual([
    { ms: time, us: time, ns: time, dose: '1.1', code: '007' },
    undefined,
  ]);
});

test('a FHIR Composition is its narrative, section by section', async () => {
  const text = (words) => ({
    div: `<div xmlns="http://www.w3.org/1999/xhtml"><p>${words}</p></div>`,
  });
  const section = [
    { title: 'History', text: text('Cough &amp; fever'), section: [{ text: text('Smoker') }] },
    { title: 'Drugs', entry: [{ reference: 'MedicationRequest/1' }] },
  ];
  const entry = [
    {
      id: 'a',
      title: 'Discharge',
      subject: { reference: 'Patient/7' },
      date: '2024-03-09',
      section,
    },
    { id: 'b', title: 'Empty' },
  ].map((resource) => ({ resource: { resourceType: 'Composition', ...resource } }));
  const read = await readAll(fileOf(JSON.stringify({ resourceType: 'Bundle', entry }), 'a.json'));
  expect(read.documents).toMatchObject([
    {
      text: 'Discharge\n\nHistory\nCough & fever\n\nSmoker\n\nDrugs',
      patient: '7',
      date: '2024-03-09',
    },
  ]);
  expect(read.skipped).toEqual([{ place: 'Composition/b', reason: 'it has no narrative' }]);
  expect(read.warnings).toEqual([expect.stringContaining('coded entries')]);
});

test('a cover sheet is not offered, and a remedy says where the caller asks', async () => {
  const workbook = fileOf(fixture('notes.xlsx'));
  expect((await previewTable(workbook)).sheets).toBeUndefined();
  const { warnings } = await readAll(workbook, {}, { whereToChoose: 'under Columns' });
  expect(warnings).toContainEqual(expect.stringMatching(/choose another under Columns\.$/));
});

test('folders of a partitioned table give back their column', async () => {
  const parts = ['ER+%2FPR & more', '__HIVE_DEFAULT_PARTITION__'].map((label) => [
    `label=${label}/0.csv`,
    'text\nCough\n',
  ]);
  const { documents } = await readAll(folderOf(Object.fromEntries(parts)));
  expect(documents.map(({ label }) => label)).toEqual([undefined, 'ER+/PR & more']);
});

test("Python's NaN is a missing value, and a full stop makes no new label", async () => {
  const lines = ['NaN', '"urgent"', '"urgent"', '"urgent."'].map(
    (label) => `{"text":"Na is NaN","label":${label}}`,
  );
  const read = await readAll(fileOf(lines.join('\n'), 'a.jsonl'));
  expect(read.documents.map(({ label }) => label)).toEqual([
    undefined,
    'urgent',
    'urgent',
    'urgent',
  ]);
  expect(texts(read)[0]).toBe('Na is NaN');
  expect(read.warnings).toEqual([expect.stringContaining('full stop')]);
});

test('a PDF is refused rather than read without its Chinese text', async () => {
  expect((await refusal(fileOf(fixture('chinese.pdf'), 'a.pdf'))).message).toContain('Chinese');
});
