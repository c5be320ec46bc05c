/** Workers that die, a quota that fills, tabs that close in the middle of a save, and updates. */
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { unzipModel } from '../src/tasks/archive.ts';
import { readManifest } from '../src/tasks/manifest.ts';
import { App } from './testing/app.ts';
import { look } from './testing/look.ts';
import { notesCsv } from './testing/notes.ts';
import { storedElsewhere, storedRecords } from './testing/storage.ts';
import { expect, test } from './testing/test.ts';

const PROJECT_FILE = fileURLToPath(new URL('fixtures/format-3.bedside', import.meta.url));
const NOTES = `${notesCsv(10)}a new ache,\n`;

const curve = (page: Page) => page.getByRole('img', { name: /Loss went from/ });
const recordsOf = async (page: Page, kind: string) =>
  (await storedRecords(page)).records.filter((record) => JSON.parse(record)[0][1] === kind);

async function openLabel(app: App) {
  await app.go('Label');
  await expect(app.page.getByRole('region', { name: 'Text of the note' })).toHaveText('a new ache');
}

/** With no notes to validate on, only the user ends it. */
async function startLongRun(app: App) {
  await app.configure({
    Epochs: 1000,
    'Notes per label': 8,
    'Batch size': 1,
    Device: 'cpu',
    Threads: 1,
  });
  await app.button('Train').click();
  await expect(curve(app.page)).toBeVisible();
}

/** Once, just after the project worker has put a record of this kind, and before that is committed. */
function onPut(app: App, kind: string, fault: 'abort' | 'die' | 'freeze') {
  return app.projectWorker().evaluate(
    ([kind, fault]) => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (value, key) {
        const request = put.call(this, value, key);
        if (key?.[1] !== kind) return request;
        IDBObjectStore.prototype.put = put;
        // A listener keeps the transaction from committing by itself.
        request.addEventListener('success', () => {
          if (fault === 'abort') return this.transaction.abort();
          if (fault === 'die') return self.close();
          console.log('frozen');
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
        });
        return request;
      };
    },
    [kind, fault],
  );
}

test('a write that the browser aborts, or whose worker dies, is told of and can be repeated', async ({
  app,
  page,
}) => {
  await app.addNotes(NOTES);
  await onPut(app, 'documents', 'abort');
  await app.pickNotes('text,label\nan old ache,bones\n', 'more.csv');
  await app.button('Add to this project').click();
  await expect(app.alert()).toContainText('could not keep these notes');
  await app.button('Add to this project').click();
  await expect(app.heading('22 notes in 2 files')).toBeVisible();

  await openLabel(app);
  await onPut(app, 'markings', 'die');
  await page.keyboard.press('1');
  await expect(app.alert().first()).toContainText('stopped unexpectedly');
  // It may have died before its commit or after, but the screen never runs ahead of what is stored.
  await expect(page.getByText('21 of 22 labelled')).toBeVisible();
  await page.keyboard.press('1');
  await expect(page.getByText('22 of 22 labelled')).toBeVisible();
  expect(await recordsOf(page, 'markings')).toHaveLength(1);
});

test('a run goes on after either worker has died', async ({ app, page }) => {
  await app.addNotes(NOTES);
  await startLongRun(app);
  for (const worker of [() => app.projectWorker(), () => app.engineWorker()]) {
    await expect.poll(() => recordsOf(page, 'runState')).toHaveLength(1);
    await worker().evaluate(() => void setTimeout(() => self.close()));
    await expect(app.alert()).toContainText('stopped unexpectedly');
    await app.button('Resume the run').click();
    await expect(curve(page)).toBeVisible();
  }
  await app.button('Stop').click();
  await app.trained();
});

test('a tab that closes in the middle of a save leaves what was there', async ({
  app: first,
  context,
}) => {
  await first.addNotes(NOTES);
  const address = first.page.url();
  const work = async ({ page }: App) => {
    const kinds = ['documents', 'markings', 'runs', 'findings'];
    const records = await Promise.all(kinds.map((kind) => recordsOf(page, kind)));
    return { records, projects: (await storedRecords(page)).projects.length };
  };
  const before = await work(first);
  let app = first;
  const closeDuring = async (kind: string, save: () => Promise<void>) => {
    await onPut(app, kind, 'freeze');
    const frozen = app.page.waitForEvent('console', (message) => message.text() === 'frozen');
    await save();
    await frozen;
    await app.page.close();
    app = new App(await context.newPage());
    await app.page.goto(address);
    await expect(app.heading('21 notes in notes.csv')).toBeVisible();
    expect(await work(app)).toEqual(before);
  };

  await openLabel(app);
  await closeDuring('markings', () => app.page.keyboard.press('1'));
  await app.configure({ Method: 'baseline' });
  await closeDuring('runs', () => app.button('Train').click());
  await app.page.goto('icon.svg');
  await app.page.goto('./');
  await app.link('Open a project file').click();
  await closeDuring('documents', () => app.pick('Choose a project file', PROJECT_FILE));
  await app.go('Start');
  await expect.poll(async () => (await storedElsewhere(app.page)).buckets).toHaveLength(1);
});

test('with the quota full, a label is refused, a run can be deleted and an adapted model downloaded', async ({
  app,
  page,
  baseURL,
}, info) => {
  const session = await page.context().newCDPSession(page);
  const setQuota = (quotaSize?: number) =>
    session.send('Storage.overrideQuotaForOrigin', { origin: baseURL!, quotaSize });
  // Chromium asks about the quota again only when a write exceeds the room that it last heard of.
  await setQuota(500_000);
  await app.addNotes(`${notesCsv(60)}a new ache,\n`);
  await app.train({ Method: 'baseline' });
  await setQuota(1);
  await app.pickNotes(notesCsv(5000, ['ears', 'eyes']), 'more.csv');
  await app.button('Add to this project').click();
  await expect(app.alert()).toContainText('no room left');
  await app.button('Cancel').click();

  await openLabel(app);
  await page.keyboard.press('1');
  await expect(app.alert().filter({ hasText: 'no room left to keep this label' })).toBeVisible();
  await expect(page.getByText('120 of 121 labelled')).toBeVisible();
  expect(await recordsOf(page, 'markings')).toEqual([]);

  await app.go('Results');
  await app.button('Delete this run').click();
  await app.button('Delete').click();
  await expect.poll(() => recordsOf(page, 'runs')).toEqual([]);

  // The base models' database has yet to hear of the new quota.
  const refusal = await page.evaluate(async () => {
    const request = indexedDB.open('bedside');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const change = request.result.transaction('memo', 'readwrite');
    change.objectStore('memo').put(new Blob([new Uint8Array(2 ** 20)]), 'large');
    await new Promise((resolve) => (change.onabort = change.oncomplete = resolve));
    return change.error?.name;
  });
  expect(refusal).toBe('QuotaExceededError');
  await app.go('Models');
  await app.link('Adapt a model to your notes').click();
  await page.getByText('Advanced').click();
  await page.getByLabel('Head warm-up').fill('1');
  await page.getByRole('textbox', { name: 'Steps' }).fill('2');
  await page.keyboard.press('Tab');
  await app.button('Adapt the model').click();
  const zip = info.outputPath('adapted.zip');
  await app.saved(() => app.button('Download the adapted model').click({ timeout: 120_000 }), zip);
  expect(Object.keys(unzipSync(readFileSync(zip)))).toContain('model.safetensors');

  await setQuota();
  await openLabel(app);
  await page.keyboard.press('1');
  await expect(page.getByText('121 of 121 labelled')).toBeVisible();
});

test('an update in the middle of training loses neither the model nor the project', async ({
  app,
  page,
  context,
}, info) => {
  await app.addNotes(NOTES);
  await startLongRun(app);

  // With no service worker, the old files go at once, and a newer tab upgrades the database.
  await context.route('**/assets/**', (route) => route.fulfill({ status: 404 }));
  const newer = await context.newPage();
  await newer.goto('icon.svg');
  await newer.evaluate(async () => {
    const [{ version }] = await indexedDB.databases();
    const request = indexedDB.open('bedside', version! + 1);
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  });
  const before = await storedRecords(newer);

  await app.button('Stop').click();
  await expect(app.alert().filter({ hasText: 'A newer Bedside' })).toContainText('download it now');
  await expect(app.alert().filter({ hasText: 'could not be fetched' })).toBeVisible();
  await look(page, 'updated');
  const zip = info.outputPath('model.zip');
  await app.download(zip);
  expect(readManifest(unzipModel(readFileSync(zip), zip)).labels).toEqual(['bones', 'heart']);

  await app.projectWorker().evaluate(() => void setTimeout(() => self.close()));
  await expect(async () => {
    await app.button('Try saving again').click();
    await expect(app.alert().first()).toContainText('when Bedside has been updated', {
      timeout: 1000,
    });
  }).toPass();

  await context.unrouteAll();
  page.on('dialog', (dialog) => dialog.accept());
  await page.reload();
  await expect(app.alert()).toHaveText(/^!\s*A newer Bedside/);
  expect(await storedRecords(newer)).toEqual(before);
});
