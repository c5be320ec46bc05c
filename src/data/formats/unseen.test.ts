/** What a plain reader would drop or misread with no word. scripts/fixtures/forms.py writes the files. */
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fileOf, fixture, readAll } from '../testing/read-all.ts';

const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test('Word gives the headers that it shows, fields, answers and raised numbers', async () => {
  const { documents, warnings } = await readAll(fixture('form.docx'));
  expect(documents[0].text).toBe(
    'Allergy: penicillin\n\nCough\nA & E\n☒Yes\n☐No\tSigned\n\nWBC 5 x10⁹ high\n\nCopy to GP',
  );
  expect(warnings).toEqual(matching(/an equation/, /struck-through/));
  expect((await readAll(fixture('letter.docx'))).warnings).toEqual([]);
});

test('a PDF form gives its answers', async () => {
  const { documents, warnings } = await readAll(fixture('form.pdf'));
  expect(documents[0].text).toBe('Referral\nReason: Chest pain\n☒ Urgent\n☐ Smoker\nSide: Right');
  expect(warnings).toEqual([]);
});

test('a scan with a line stamped on it is pointed out', async () => {
  expect((await readAll(fixture('fax.pdf'))).warnings).toEqual(matching(/Page 1 .*scan/));
});

test('a workbook is read as it is seen, and what is not seen is pointed out', async () => {
  const { documents, warnings } = await readAll(fixture('audit.xlsx'));
  expect(documents.map(({ patient, label }) => [patient, label])).toEqual([
    ['P1', 'urgent'],
    ['P1', undefined],
    ['P2', undefined],
  ]);
  expect(warnings).toEqual(
    matching(/"Audit" was read/, /hidden.*row 4/, /error.* C3/, /no saved result.* C4/),
  );
});

test('a sheet that is a chart is passed over', async () => {
  const { documents } = await readAll(fixture('sheets.xlsx'), { sheet: 'April', text: 'letter' });
  expect(documents.map(({ text }) => text)).toEqual(['Tired', 'Itch', 'Fever']);
});

test('a workbook whose cells have no addresses reads the same', async () => {
  const parts = unzipSync(fixture('sheets.xlsx'));
  const path = 'xl/worksheets/sheet2.xml';
  const options = { sheet: 'April', text: 'letter' };
  const expected = await readAll(fixture('sheets.xlsx'), options);
  for (const address of [/ r="[A-Z]*\d+"/g, / r="B\d+"/g]) {
    const sheet = strToU8(strFromU8(parts[path]).replace(address, ''));
    const { documents } = await readAll(zipSync({ ...parts, [path]: sheet }), options);
    expect(documents).toEqual(expected.documents);
  }
});

test("a workbook's durations keep their days, and midnight is a time", async () => {
  const cells = [
    ['s="1"', '<v>0.25</v>', '06:00:00'],
    ['s="1" t="n"', '<v>1.25</v>', '30:00:00'],
    ['s="2"', '<f>C2-D2</f><v>104.51041666666667</v>', '2508:15:00'],
    ['s="2"', '<f t="shared" si="0"/><v>-6.9444444444444447E-4</v>', '-00:01:00'],
    ['s="2" t="str"', '<v>unknown</v>', 'unknown'],
    ['s="3"', '<v>0</v>', '00:00:00'],
    ['s="3"', '<v>0.75</v>', '18:00:00'],
  ];
  const word = (text) => `<c t="str"><v>${text}</v></c>`;
  const rows = cells.map(([type, value], i) => `${word(`Cough ${i}`)}<c ${type}>${value}</c>`);
  const table = [word('text') + word('stay'), ...rows].map((row) => `<row>${row}</row>`).join('');
  const formats = [0, 46, 164, 21].map((id) => `<xf numFmtId="${id}"/>`).join('');
  const workbook = zipSync({
    ...unzipSync(fixture('sheets.xlsx')),
    'xl/worksheets/sheet2.xml': strToU8(`<worksheet><sheetData>${table}</sheetData></worksheet>`),
    'xl/styles.xml': strToU8(
      `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[hh]:mm"/></numFmts><cellXfs>${formats}</cellXfs></styleSheet>`,
    ),
  });
  const { documents } = await readAll(workbook, { sheet: 'April' });
  expect(documents.map(({ metadata }) => metadata.stay)).toEqual(cells.map(([, , shown]) => shown));
});

test('a Parquet decimal that loses digits is pointed out', async () => {
  const { warnings } = await readAll(fixture('decimal.parquet'));
  expect(warnings).toEqual(matching(/"patient" lost their last digits/));
});

test('FHIR attachments in one format are all read, and a missing one is pointed out', async () => {
  const pages = ['Cough', 'WBC 10<sup>9</sup> on the 9<sup>th</sup>', 'Cough'];
  const content = [...pages.map((page) => ({ data: btoa(page) })), { url: 'Binary/none' }].map(
    (page) => ({ attachment: { contentType: 'text/html', ...page } }),
  );
  const read = await readAll(
    JSON.stringify({ resourceType: 'DocumentReference', id: 'a', content }),
  );
  expect(read.documents[0].text).toBe('Cough\n\nWBC 10⁹ on the 9th');
  expect(read.warnings).toEqual(matching(/Part of DocumentReference\/a was not read/));
});

test("a database's underline and NULLs are not notes or patients", async () => {
  const read = await readAll('id|text|patient\n--|----|-------\n1|Cough|NULL\n2|NULL|7\n');
  expect(read.documents).toEqual([{ id: '1', text: 'Cough' }]);
  expect(read.skipped).toEqual([{ place: 'row 4', reason: 'it has no text' }]);
  expect(read.warnings).toEqual(matching(/patient is "NULL"/));
});

test.each([
  ['text,patient\nCough,1.23457E+11\n', /rounded/],
  ['text,id\n{\\rtf1\\ansi Cough\\par},1\n', /RTF or HTML/],
  ['NOTE_ID,LINE,text\n7,1,Seen with a\n7,2,cough today\n', /"LINE".*several rows/],
])('%j gets a warning', async (content, warning) => {
  expect((await readAll(content)).warnings).toEqual(matching(warning));
});

test.each(['The patient was seen in the café', 'Temperature is 39°', 'She is well today 😀'])(
  '%j is UTF-8, though only its end says so',
  async (text) => {
    const read = await readAll(fileOf(text, 'a.txt'));
    expect(read).toMatchObject({ documents: [{ text }], warnings: [] });
  },
);

test('a list of warnings that is cut short says so', async () => {
  const rows = Array.from({ length: 110 }, (_, at) => `Cough,ward ${at}\nRash,WARD ${at}\n`);
  const { warnings } = await readAll(`text,label\n${rows.join('')}`);
  expect(warnings.slice(100)).toEqual(['Further warnings are not shown.']);
});
