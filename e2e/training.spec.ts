import { readFileSync } from 'node:fs';
import { SafetensorsFile } from '../src/model/safetensors.ts';
import { unzipModel } from '../src/tasks/archive.ts';
import type { App } from './testing/app.ts';
import { NEW_NOTE, notesCsv } from './testing/notes.ts';
import { runCommand } from './testing/servers.ts';
import { look } from './testing/look.ts';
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

test('Pause holds a run, while notes can still be read, and Stop ends a paused one', async ({
  app,
  page,
}) => {
  await startLongRun(app);
  const curve = page.getByRole('img', { name: /Loss went from/ });
  await app.button('Pause').click();
  await expect(page.getByText('Paused')).toBeVisible();
  await look(app.page, 'paused');
  const held = (await curve.getAttribute('aria-label'))!;
  await app.go('Data');
  await expect(app.note()).toContainText('pain');
  await expect(app.button('Find concepts')).toBeDisabled();
  // Longer than the time between two readings of the loss.
  await page.waitForTimeout(1500);
  await app.go('Train');
  await expect(curve).toHaveAttribute('aria-label', held);
  await app.button('Carry on').click();
  await expect(curve).not.toHaveAttribute('aria-label', held);
  await app.button('Pause').click();
  await expect(page.getByText('Paused')).toBeVisible();
  await app.button('Stop').click();
  await app.trained();
});

test('a run resumed after a closed tab gives the adapter that its command line gives', async ({
  app,
  page,
  env,
}, info) => {
  const [notes, model] = [info.outputPath('bedside-notes.jsonl'), info.outputPath('app.zip')];
  await app.addNotes(notesCsv(30));
  await app.saved(() => app.button('Download the notes').click(), notes);
  await app.configure({
    Epochs: 600,
    'Batch size': 48,
    Device: 'cpu',
    Precision: 'f32',
    Threads: 1,
  });
  await page.getByText('The same run on the command line').click();
  const command = await page.getByLabel('Command', { exact: true }).inputValue();
  await app.button('Train').click();
  await expect(page.getByRole('img', { name: /Loss went from .* step \d\d/ })).toBeVisible();
  await app.button('Pause').click();
  page.on('dialog', (dialog) => dialog.accept());
  await page.reload();

  // The run keeps the settings that it had.
  await app.configure({ Epochs: 1 });
  await app.button('Resume the run').click();
  await app.trained();
  await app.download(model);
  await app.go('Train');
  await expect(app.button('Train')).toBeVisible();
  await expect(app.button('Resume the run')).toBeHidden();

  const out = info.outputPath('command.zip');
  const words = command.split(' ').slice(2);
  await runCommand(
    env,
    ...words.map((word) => ({ 'bedside-notes.jsonl': notes, model: out })[word] ?? word),
  );
  const [ours, theirs] = await Promise.all(
    [model, out].map(async (path) => {
      const bytes = unzipModel(readFileSync(path), path)['adapter_model.safetensors'];
      const tensors = await (await SafetensorsFile.open(new Blob([bytes]), path)).readAll();
      return Object.values(tensors).flatMap(({ values }) => [...values]);
    }),
  );
  expect(Math.max(...ours.map((value, i) => Math.abs(value - theirs[i])))).toBeLessThan(1e-3);
});

test('draws the validation score while it learns', async ({ app, page }) => {
  await app.addNotes(notesCsv(400));
  await app.configure({ Epochs: 100 });
  await app.button('Train').click();
  await page.getByRole('img', { name: /Score on notes set aside/ }).waitFor();
  await app.button('Pause').click();
  await look(page, 'validation');
  await expect(
    page.getByRole('img', { name: /Score on notes set aside: [01]\.\d\d/ }),
  ).toBeVisible();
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

test('says that a model is unscored when there are too few notes to hold back', async ({ app }) => {
  await app.addNotes(notesCsv(3));
  await app.train({ Epochs: 1 });
  await expect(app.heading('Trained, but not scored')).toBeVisible();
  await look(app.page, 'unscored');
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
});

test('a full disk does not lose the model just trained', async ({ app, page, baseURL }, info) => {
  const session = await page.context().newCDPSession(page);
  const setQuota = (quotaSize?: number) =>
    session.send('Storage.overrideQuotaForOrigin', { origin: baseURL!, quotaSize });
  // Chromium asks about the quota again only when a write exceeds the room that it last heard of.
  await setQuota(500_000);
  await app.addNotes(notesCsv(20));
  await setQuota(1);
  await app.pickNotes(notesCsv(20_000), 'more.csv');
  await app.button('Add to this project').click();
  await expect(app.alert()).toContainText('no room left');
  await app.button('Cancel').click();

  await app.train({ Epochs: 1 });
  await expect(app.alert()).toContainText('no room left to keep this model');
  await look(app.page, 'unsaved');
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
