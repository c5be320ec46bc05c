import { readFileSync, writeFileSync } from 'node:fs';
import { unzipModel } from '../src/tasks/archive.ts';
import { readManifest } from '../src/tasks/manifest.ts';
import { App } from './testing/app.ts';
import { MARKER, NEW_NOTE, notesCsv } from './testing/notes.ts';
import { runCommand } from './testing/servers.ts';
import { storedElsewhere, storedRecords } from './testing/storage.ts';
import { look } from './testing/look.ts';
import { expect, test } from './testing/test.ts';

const MORE = 'text,label\na new ache,bones\nanother new ache,\n';

const row = (app: App, name: string) => app.page.getByRole('listitem', { name, exact: true });
const act = (app: App, name: string, action: string) =>
  row(app, name).getByRole('button', { name: action }).click();

async function downloaded(app: App, button: string) {
  const path = test.info().outputPath('download');
  await app.saved(() => app.button(button).click(), path);
  return readFileSync(path);
}

async function exported(app: App, name: string, passphrase = '') {
  await app.go('Start');
  await act(app, name, 'Export');
  await app.page.getByLabel('Passphrase (optional)').fill(passphrase);
  if (passphrase) await app.page.getByLabel('Passphrase again').fill(passphrase);
  return downloaded(app, 'Save the file');
}

const pickProject = (app: App, buffer: Buffer) =>
  app.pick('Choose a project file', { name: 'study.bedside', mimeType: '', buffer });

async function addMore(app: App, text = MORE) {
  await app.pickNotes(text, 'more.csv');
  await app.button('Add to this project').click();
}

async function secondTab(app: App, address = app.page.url()) {
  const other = new App(await app.page.context().newPage());
  await other.page.goto(address);
  return other;
}

test('keeps several projects apart, and the place through Back and reload', async ({
  app,
  page,
}) => {
  await app.addNotes(notesCsv(5));
  const first = page.url();
  await app.pickNotes(notesCsv(8, ['ears', 'eyes']), 'second.csv');
  await expect(page.getByText('the column “text”, and the labels from “label”')).toBeVisible();
  await app.button('Start a new project').click();
  await expect(app.heading('16 notes in second.csv')).toBeVisible();
  const other = await secondTab(app, first);
  await expect(other.heading('10 notes in notes.csv')).toBeVisible();

  await page.goBack();
  await expect(app.heading('10 notes in notes.csv')).toBeVisible();
  await page.goForward();
  await expect(app.heading('16 notes in second.csv')).toBeVisible();
  await app.go('Start');
  await act(app, 'second', 'Rename');
  await look(app.page, 'rename');
  await page.getByRole('textbox', { name: 'Name' }).fill('<b>Senses</b>');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('banner')).toContainText('<b>Senses</b>');
  await page.reload();
  await expect(row(app, '<b>Senses</b>')).toContainText('Open in this tab');

  await act(app, 'notes', 'Delete');
  await look(app.page, 'delete');
  await app.button('Delete').click();
  await expect(other.page.getByText('That project is not in this browser')).toBeVisible();
  const { projects, records } = await storedRecords(page);
  expect(projects).toHaveLength(1);
  expect(records.join()).toContain('ears');
  expect(records.join()).not.toContain(first.split('=')[1]);

  await app.button('Delete everything').click();
  await app.button('Delete').click();
  await expect(page.getByText('None yet.')).toBeVisible();
  expect(await storedRecords(page)).toMatchObject({ projects: [], records: [] });
});

test('a project that the browser erases can be saved from its tab, and is missed', async ({
  app,
  page,
}) => {
  await app.addNotes(`${notesCsv(5)}a new ache,\nanother ache,\n`);
  await app.go('Start');
  await app.button('Ask it to keep them').click();
  await expect(page.getByText('It declined.')).toBeVisible();
  await app.go('Label');
  await expect(page.getByRole('region', { name: 'Text of the note' })).toContainText('ache');
  await page.keyboard.press('1');
  await expect.poll(async () => (await storedRecords(page)).records.join()).toContain('markings');

  // As eviction does.
  await page.evaluate(async () => {
    for (const name of await navigator.storageBuckets.keys()) {
      await navigator.storageBuckets.delete(name);
    }
  });
  await page.keyboard.press('1');
  await expect(app.alert().first()).toContainText('the browser has erased it');
  await app.go('Data');
  await page.getByLabel('Save a copy as').selectOption('CSV');
  expect(String(await downloaded(app, 'Download the notes'))).toMatch(/ache,(bones|heart),train/);

  await app.go('Start');
  await expect(app.alert()).toContainText('This browser no longer has 1 project');
  await app.button('Dismiss').click();
  await page.reload();
  await expect(page.getByText('None yet.')).toBeVisible();
});

test('a project comes back from its file, and a bad file changes nothing', async ({
  app,
  page,
}) => {
  await app.addNotes(notesCsv(20));
  await app.train({ Method: 'baseline', Seed: 7 });
  const answer = await app.predict(NEW_NOTE);
  const file = await exported(app, 'notes', 'correct horse');
  const before = await storedRecords(page);

  await app.pickNotes(file, 'study.bedside');
  await expect(app.alert()).toContainText('is a whole project');
  await app.go('Start');
  await app.link('Open a project file').click();
  await pickProject(app, file.subarray(0, -1));
  await expect(app.alert()).toContainText('study.bedside is cut off');
  await pickProject(app, file);
  await page.getByLabel('Passphrase').fill('wrong horse');
  await app.button('Open').click();
  await expect(app.alert()).toContainText('not the passphrase');
  await look(app.page, 'passphrase');
  expect((await storedRecords(page)).records).toEqual(before.records);

  await page.getByLabel('Passphrase').fill('correct horse');
  await app.button('Open').click();
  await expect(app.heading('40 notes in notes.csv')).toBeVisible();
  await expect(page.getByRole('banner')).toContainText('notes (2)');
  await expect(app.alert()).toBeHidden();
  expect((await storedRecords(page)).records).toHaveLength(2 * before.records.length);
  expect(await app.predict(NEW_NOTE)).toEqual(answer);
  await app.configure({});
  await expect(page.getByLabel('Seed')).toHaveValue('7');
  expect(await app.violations()).toEqual([]);
});

test('keeps nothing on the device when asked, and still exports', async ({ app, page }) => {
  const expectNothingKept = async () => {
    const stored = await storedRecords(page);
    expect(stored).toMatchObject({ projects: [], records: [] });
    expect(JSON.stringify(stored)).not.toMatch(new RegExp(`${MARKER}|notes\\.csv|bones`));
    expect(await storedElsewhere(page)).toEqual({
      keys: [],
      buckets: [],
      cookies: '',
      files: [],
      cached: [],
    });
  };
  await app.go('Data');
  await page.getByLabel('Keep nothing on this computer').check();
  await app.addNotes(notesCsv(20));
  await expect(page.getByRole('banner')).toContainText('Not kept');
  await look(app.page, 'not-kept');
  await app.train({ Epochs: 1 });
  const file = await exported(app, 'notes');
  await expectNothingKept();

  await app.link('Start from my own notes').click();
  await app.button('Stay').click();
  await expect(row(app, 'notes')).toContainText('40 notes · 1 trained model');
  const asked = page.waitForEvent('dialog').then(async (dialog) => {
    await dialog.accept();
    return dialog.type();
  });
  await page.reload();
  expect(await asked).toBe('beforeunload');
  await expect(page.getByText('None yet.')).toBeVisible();

  await app.link('Open a project file').click();
  await page.getByLabel('Keep nothing on this computer').check();
  await pickProject(app, file);
  await expect(app.heading('40 notes in notes.csv')).toBeVisible();
  expect((await app.predict(NEW_NOTE)).percents.size).toBe(2);
  await expectNothingKept();
});

test('the tab that is out of date says so, saves nothing, and can take over', async ({ app }) => {
  await app.addNotes(notesCsv(5));
  const other = await secondTab(app);
  await expect(other.heading('10 notes in notes.csv')).toBeVisible();
  await addMore(other);
  await expect(other.heading('12 notes in 2 files')).toBeVisible();
  await expect(app.alert()).toContainText('Another tab has changed this project');
  await look(app.page, 'other-tab');

  const before = await storedRecords(app.page);
  await addMore(app, 'text\nfrom the first tab\n');
  await expect(app.alert().last()).toContainText('This was not saved');
  expect((await storedRecords(app.page)).records).toEqual(before.records);

  await app.button('Continue here, with those changes').click();
  await expect(app.heading('12 notes in 2 files')).toBeVisible();
  await addMore(app, 'text\nfrom the first tab\n');
  await expect(app.heading('13 notes in 3 files')).toBeVisible();
  await expect(other.alert()).toContainText('Another tab has changed this project');
});

test('a dead worker and a full disk lose nothing', async ({ app, page, baseURL }) => {
  const session = await page.context().newCDPSession(page);
  const setQuota = (quotaSize?: number) =>
    session.send('Storage.overrideQuotaForOrigin', { origin: baseURL!, quotaSize });
  // Chromium asks about the quota again only when a write exceeds the room that it last heard of.
  await setQuota(500_000);
  await app.addNotes(notesCsv(5));
  await setQuota(1);
  await addMore(app, notesCsv(20_000, ['ears', 'eyes']));
  await expect(app.alert()).toContainText('no room left to keep these notes');
  expect((await exported(app, 'notes')).length).toBeGreaterThan(0);
  await setQuota();

  await app.go('Data');
  // It dies on hearing the next request.
  await app.projectWorker().evaluate(() => {
    self.postMessage = () => {};
    Blob.prototype.slice = Blob.prototype.stream = () => {
      self.close();
      throw new Error('The worker has ended.');
    };
  });
  await app.button('Add to this project').click();
  await expect(app.alert()).toContainText('your saved work is safe');
  await app.button('Cancel').click();
  await addMore(app);
  await expect(app.heading('12 notes in 2 files')).toBeVisible();
});

test('downloaded notes give the app and the command line the same test set', async ({
  app,
  page,
  env,
}, info) => {
  await app.addNotes(notesCsv(20));
  await addMore(app, notesCsv(25, ['heart', 'bones']));
  await expect(page.getByText('Left out 40 notes of more.csv')).toBeVisible();
  await expect(app.fact('Test set')).toHaveText('10 notes');
  await page.getByLabel('Save a copy as').selectOption('CSV');
  const csv = await downloaded(app, 'Download the notes');
  await app.train({ Method: 'baseline' });
  const [data, ours, theirs] = ['all.csv', 'ours.zip', 'theirs.zip'].map((n) => info.outputPath(n));
  await app.download(ours);
  writeFileSync(data, csv);
  const flags = ['--method', 'baseline', '--split-column', 'bedside_split', '--out', theirs];
  await runCommand(env, 'train', 'classify', data, ...flags);
  const [a, b] = [ours, theirs].map((zip) => readManifest(unzipModel(readFileSync(zip), zip)));
  expect(a.report.counts).toEqual({ train: 40, validation: 0, test: 10 });
  expect([b.report.counts, b.report.scores]).toEqual([a.report.counts, a.report.scores]);
  expect(b.check.answer).toEqual(a.check.answer.map((value) => expect.closeTo(value, 5)));

  await app.newProject();
  await app.pickNotes(csv, 'all.csv');
  await page.getByLabel('Save a copy as').selectOption('CSV');
  expect(String(await downloaded(app, 'Download the notes'))).toBe(String(csv));
});

test('a label given in the app shows under Data, and goes into the download', async ({
  app,
  page,
}) => {
  await app.addNotes(`${notesCsv(2)}a new ache,\n`);
  await app.link('Continue to Label').click();
  await expect(page.getByRole('region', { name: 'Text of the note' })).toHaveText('a new ache');
  await page.keyboard.press('1');
  await expect(page.getByText('5 of 5 labelled')).toBeVisible();
  await app.go('Data');
  await expect(app.link('Continue to Label')).toBeHidden();
  await expect(app.rows().last()).toHaveText(/(bones|heart)\s+a new ache/);
  await page.getByLabel('Save a copy as').selectOption('CSV');
  expect(String(await downloaded(app, 'Download the notes'))).toMatch(/ache,(bones|heart),train/);
});

test('what version 1 of the database held opens as a project', async ({ page }) => {
  const zip = readFileSync(new URL('../src/tasks/fixtures/classify-v1.zip', import.meta.url));
  const summary = { ...readManifest(unzipModel(zip, 'the fixture')), multiLabel: undefined };
  await page.goto('icon.svg');
  await page.evaluate(
    async ([bytes, summary]) => {
      const request = indexedDB.open('bedside', 1);
      request.onupgradeneeded = () => {
        const fill = (name: string, ...records: [IDBValidKey, unknown][]) => {
          const store = request.result.createObjectStore(name);
          for (const [key, value] of records) store.put(value, key);
        };
        const notes = Array.from({ length: 250 }, (_, i) => ({
          ...{ id: `n${i}`, text: `sore knee ${i}`, label: 'AB'[i % 2] },
          metadata: { ward: 'West' },
        }));
        const origin = { name: 'old.csv', demo: false, format: 'csv', columns: { text: 'body' } };
        const archive = new Blob([new Uint8Array(bytes)]);
        const run = { id: 'r', created: 1e12, source: 'old.csv', demo: false, contents: [] };
        fill('data', ['summary', { ...origin, warnings: ['Mind.'], documents: 250, skipped: 1 }]);
        fill('documents', [0, notes.slice(0, 200)], [200, notes.slice(200)]);
        fill('lists', [['skipped', 0], [{ name: 'row 9', text: 'it has no text' }]]);
        fill('runs', ['r', { ...run, archive, summary }]);
        fill('settings', ['options', { seed: 7 }], ['run', 'r']);
        fill('memo', ['kept', 'yes']);
        fill('checkpoints');
        fill('chunks', [['hash', 'base', 'file', 0], new Blob(['four'])]);
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    },
    [[...zip], summary] as const,
  );

  const app = new App(page);
  await page.goto('./');
  await expect(row(app, 'old.csv')).toContainText('250 notes · 1 trained model');
  await app.link('old.csv').click();
  await expect(app.fact('Text from')).toHaveText('body');
  await expect(app.fact('Test set')).toHaveText('50 notes');
  await page.getByRole('listbox').press('End');
  await expect(app.note()).toContainText('sore knee 249');
  await app.list('Skipped 1').click();
  await expect(app.note()).toContainText('Skipped row 9: it has no text.');
  await app.configure({});
  await expect(page.getByLabel('Seed')).toHaveValue('7');
  await app.go('Results');
  await expect(app.runs()).toContainText('Run 1');
  await app.download(test.info().outputPath('old.zip'));
  expect(readFileSync(test.info().outputPath('old.zip'))).toEqual(zip);

  const stored = await storedRecords(page);
  expect(Object.keys(stored).join()).toBe('checkpoints,chunks,memo,projects,records,settings');
  expect(stored.memo).toContain('["kept","yes"]');
  expect(stored.chunks).toEqual(['[["hash","base","file",0],4]']);
  expect(app.uncaught).toEqual([]);
});
