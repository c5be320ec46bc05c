import type { App } from './testing/app.ts';
import { NEW_NOTE, notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

/** Drawing notes per label leaves none to validate on, so only the user ends this run early. */
async function startLongRun(app: App) {
  await app.addNotes(notesCsv(200));
  await app.configure({ Epochs: 1000, 'Notes per label': 100, 'Batch size': 2 });
  await app.button('Train').click();
  await expect(app.page.getByRole('img', { name: /Loss went from/ })).toBeVisible();
}

test('Stop keeps and scores what has been learned', async ({ app, page }) => {
  await startLongRun(app);
  await app.button('Stop').click();
  await app.trained();
  await expect(page.getByText('It was stopped early, on request.')).toBeVisible();
  await expect(app.heading(/Gave the right label/)).toBeVisible();
  expect((await app.predict(NEW_NOTE)).percents.size).toBe(2);
});

test('says so when the worker dies, and trains again with a new one', async ({ app }) => {
  await startLongRun(app);
  await app.engineWorker().evaluate(() => void setTimeout(() => self.close()));
  await expect(app.alert()).toContainText('The engine stopped unexpectedly');
  await app.train({ Epochs: 1 });
});

test('names a setting that will not do, and remembers the others', async ({ app, page }) => {
  await app.addNotes(notesCsv(5));
  await app.configure({ Epochs: 'many', Seed: 7, 'LoRA modules': 'query, key' });
  await expect(app.alert()).toContainText('Correct “Epochs”');
  await expect(app.button('Train')).toBeDisabled();
  await app.configure({ Epochs: '' });
  await expect(app.button('Train')).toBeEnabled();
  await page.reload();
  await app.configure({});
  await expect(page.getByLabel('Seed')).toHaveValue('7');
  await expect(page.getByLabel('LoRA modules')).toHaveValue('query,key');
});

test('says that a model is unscored when no notes are held back', async ({ app }) => {
  await app.addNotes(notesCsv(3));
  await app.train({ 'Share held out': 0, Epochs: 1 });
  await expect(app.heading('Trained, but not scored')).toBeVisible();
  expect((await app.predict(NEW_NOTE)).percents.size).toBe(2);
});

test('keeps earlier runs until they are deleted', async ({ app, page }) => {
  await app.addNotes(notesCsv(20));
  await app.train({ Method: 'baseline' });
  const first = await app.predict(NEW_NOTE);
  await app.train({ Method: 'head', 'Blend with the baseline': 'never' });
  expect(await app.predict(NEW_NOTE)).not.toEqual(first);
  await app.runs().selectOption({ index: 1 });
  expect(await app.predict(NEW_NOTE)).toEqual(first);

  await app.go('Results');
  await app.button('Delete this run').click();
  await app.button('Delete').click();
  await expect(app.runs().getByRole('option')).toHaveText([/head/]);
  await page.reload();
  await expect(app.runs().getByRole('option')).toHaveText([/head/]);

  await app.button('Delete everything').click();
  await app.button('Delete').click();
  await expect(app.heading('Drop a file or a folder of notes here')).toBeVisible();
  await app.go('Results');
  await expect(app.heading('No model yet')).toBeVisible();
  await app.go('Data');
  await app.addNotes(notesCsv(5));
  await app.go('Train');
  await expect(page.getByText('will be fetched once')).toBeVisible();
});

test('a full disk loses neither the notes nor the model just trained', async ({
  app,
  page,
  baseURL,
}, info) => {
  const session = await page.context().newCDPSession(page);
  const setQuota = (quotaSize?: number) =>
    session.send('Storage.overrideQuotaForOrigin', { origin: baseURL!, quotaSize });
  // Chromium asks about the quota again only when a write exceeds the room that it last heard of.
  await setQuota(500_000);
  await app.addNotes(notesCsv(20));
  await setQuota(1);

  await app.pickNotes(notesCsv(20_000), 'more.csv');
  await expect(app.alert()).toContainText('no room left to keep the notes in more.csv');
  await app.train({ Epochs: 1 });
  await expect(app.alert()).toContainText('no room left to keep this model');
  await app.download(info.outputPath('rescued.zip'));
  const before = await app.predict(NEW_NOTE);

  await setQuota();
  await app.go('Results');
  await app.button('Try saving again').click();
  await expect(app.alert()).toBeHidden();
  await page.reload();
  expect(await app.predict(NEW_NOTE)).toEqual(before);
  await app.go('Data');
  await expect(app.heading('40 notes in notes.csv')).toBeVisible();
});
