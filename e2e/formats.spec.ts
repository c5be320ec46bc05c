import { randomBytes } from 'node:crypto';
import { readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import type { App } from './testing/app.ts';
import { BRAT, fixture, zipOf } from './testing/files.ts';
import { notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

const attached = (attachment: object) => ({
  resource: {
    resourceType: 'DocumentReference',
    subject: { reference: 'Patient/p1' },
    content: [{ attachment }],
  },
});

const FHIR = JSON.stringify({
  resourceType: 'Bundle',
  entry: [
    attached({ contentType: 'text/html', data: btoa('<p>Hearing is <b>stable</b>.</p>') }),
    attached({ contentType: 'text/plain', url: 'https://records.invalid/Binary/1' }),
  ],
});

async function expectNothingLeft(app: App, origin?: string) {
  expect(await app.violations()).toEqual([]);
  const origins = new Set(app.requests.map((request) => new URL(request.url()).origin));
  expect([...origins]).toEqual([origin]);
}

test('every reader works in the worker, under the policy', async ({ app, baseURL }) => {
  const letters = zipOf({ 'skin/a.docx': fixture('letter.docx'), 'ears/b.txt': 'No vertigo.' });
  for (const [name, contents, format, notes, first] of [
    ['notes.xlsx', fixture('notes.xlsx'), 'Excel', 3, 'Chest pain 😀'],
    ['snappy.parquet', fixture('notes.snappy.parquet'), 'Parquet', 3, 'Chest pain 😀'],
    ['zstd.parquet', fixture('notes.zstd.parquet'), 'Parquet', 3, 'Chest pain 😀'],
    ['gzip.parquet', fixture('notes.gzip.parquet'), 'Parquet', 3, 'Chest pain 😀'],
    ['letter.docx', fixture('letter.docx'), 'Word', 1, 'Aspirin 75 mg'],
    ['letter.pdf', fixture('letter.pdf'), 'PDF', 1, 'Café-au-lait spots since birth.'],
    ['letters.zip', letters, 'A file for each note', 2, 'No vertigo.'],
    ['bundle.json', FHIR, 'FHIR', 1, 'Hearing is stable.'],
    ['corpus.zip', BRAT, 'brat', 1, 'Aspirin eased'],
    ['workbook-misnamed.csv', fixture('notes.xlsx'), 'Excel', 3, 'Chest pain 😀'],
  ] as const) {
    await app.newProject();
    await app.pickNotes(contents, name);
    await expect(app.heading(new RegExp(`^${notes} notes? in ${name}`))).toBeVisible();
    await expect(app.fact('Format')).toHaveText(format);
    await expect(app.note()).toContainText(first);
    await expect(app.page.getByRole('main')).not.toContainText(/ --\w/);
    expect(await app.violations()).toEqual([]);
  }
  // Only the worker loads the readers, so the record covers it.
  expect(app.requests.map((request) => request.url()).join()).toContain('/assets/parquet-');
  await expectNothingLeft(app, baseURL);
});

test('marks spans in place, and counts and lists relations', async ({ app }) => {
  await app.pickNotes(BRAT, 'corpus.zip');
  await expect(app.note().locator('mark')).toHaveText(['Aspirin', 'left knee', ' pain']);
  await expect(app.note().getByRole('listitem')).toHaveText('Treats Aspirin → left knee pain');
  await expect(app.fact('Spans')).toHaveText('3');
  await expect(app.fact('Relations')).toHaveText('1');
});

test('a bad file gets one sentence and leaves the stored notes alone', async ({
  app,
  page,
}, info) => {
  const cut = (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1);
  // It declares 2 GB, which its packed size allows.
  const bomb = zipOf({ 'a.txt': randomBytes(2 ** 21) });
  bomb.writeUInt32LE(2 ** 31, bomb.indexOf('PK\x01\x02') + 24);
  const expectRefusal = async (name: string, message: RegExp) => {
    await expect(app.alert()).toContainText(name);
    const sentence = await app.alert().locator('p').innerText();
    expect(sentence).toMatch(message);
    expect(sentence).not.toMatch(/\. |went wrong| --\w/);
  };

  await app.addNotes(notesCsv(5));
  for (const [name, contents, message] of [
    ['empty.csv', '', /empty/],
    ['header.csv', 'text,label\n', /no notes/],
    ['cut.csv', `${notesCsv(600)}"a note that never en`, /cut off|not closed/],
    ['cut.json', FHIR.slice(0, -20), /cut off/],
    ['cut.xlsx', cut(fixture('notes.xlsx')), /cut off/],
    ['cut.docx', cut(fixture('letter.docx')), /cut off/],
    ['cut.pdf', cut(fixture('letter.pdf')), /cut off/],
    ['cut.parquet', cut(fixture('notes.snappy.parquet')), /cut off/],
    ['cut.zip', cut(BRAT), /cut off/],
    ['scan.pdf', fixture('scan.pdf'), /scan/],
    ['locked.pdf', fixture('locked.pdf'), /password/],
    ['picture.csv', await page.screenshot(), /an image/],
    ['plain.docx', 'Only some words.', /not what its name says/],
    ['bomb.zip', bomb, /1 GB/],
    ['many.csv', notesCsv(50_001), /more than the 100,000 notes/],
  ] as const) {
    await app.pickNotes(contents, name);
    // A fault far down a file shows only once it is read in full.
    const add = app.button('Add to this project');
    await expect(add.or(app.alert())).toBeVisible();
    if (await add.isVisible()) await add.click();
    await expectRefusal(name, message);
    if (await add.isVisible()) await app.button('Cancel').click();
  }

  const huge = info.outputPath('huge.csv');
  writeFileSync(huge, notesCsv(5));
  truncateSync(huge, 2 ** 30 + 1);
  await app.pick('Choose files', huge);
  await expectRefusal('huge.csv', /1 GB/).finally(() => rmSync(huge));

  await page.reload();
  await expect(app.heading('10 notes in notes.csv')).toBeVisible();
  await expect(app.rows().first()).toContainText('chest heart pain');
});

test('downloads the notes in each format, and reads them back', async ({ app, page, baseURL }) => {
  for (const [format, name, loss] of [
    ['JSON Lines', 'bedside-notes.jsonl'],
    ['CSV', 'bedside-notes.csv'],
    ['Excel', 'bedside-notes.xlsx'],
    ['brat (zip)', 'bedside-notes-brat.zip'],
    ['CoNLL', 'bedside-notes.conll', /cannot hold relations/],
  ] as const) {
    await app.newProject();
    await app.pickNotes(BRAT, 'corpus.zip');
    await expect(app.heading('1 note in corpus.zip')).toBeVisible();
    await page.getByLabel('Save a copy as').selectOption(format);
    const downloading = page.waitForEvent('download');
    await app.button('Download the notes').click();
    const download = await downloading;
    expect(download.suggestedFilename()).toBe(name);
    const warnings = page.getByRole('region', { name: 'Download' }).getByRole('note');
    if (loss) await expect(warnings.filter({ hasText: loss })).toBeVisible();
    else await expect(warnings).toHaveCount(0);

    const written = readFileSync(await download.path());
    await app.newProject();
    await app.pickNotes(written, name);
    await expect(app.heading(`1 note in ${name}`)).toBeVisible();
    await expect(app.note().locator('mark').first()).toHaveText('Aspirin');
    await expect(app.fact('Spans')).toHaveText(loss ? '2' : '3');
  }
  await expectNothingLeft(app, baseURL);
});
