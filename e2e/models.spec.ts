import type { Page } from '@playwright/test';
import { DEFAULT_CHECKPOINT } from '../src/model/source.ts';
import { startHub, TINY_BERT, tinyBert } from '../src/node/testing/mock-hub.ts';
import { NEW_NOTE, notesCsv } from './testing/notes.ts';
import { look } from './testing/look.ts';
import { expect, test as base } from './testing/test.ts';

const OTHER = 'clinic/other';

const test = base.extend<{ mockHub: Awaited<ReturnType<typeof startHub>> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures from this pattern.
  async mockHub({}, use) {
    const hub = await startHub({ [DEFAULT_CHECKPOINT]: tinyBert(), [OTHER]: tinyBert() });
    await use(hub);
    hub.stop();
  },
  env: ({ env, mockHub }, use) => use({ ...env, HF_ENDPOINT: mockHub.url }),
});

const row = (page: Page, name: string) => page.getByRole('row').filter({ hasText: name });
const press = (page: Page, name: string, button: string) =>
  row(page, name).getByRole('button', { name: button, exact: true }).click();

test('downloads with progress and a stop, by its row or by name', async ({
  app,
  page,
  mockHub,
}) => {
  let resume!: () => void;
  mockHub.weights = { pause: new Promise<void>((resolve) => (resume = resolve)) };
  await app.go('Models');
  const miniLm = row(page, DEFAULT_CHECKPOINT);
  await expect(miniLm).toContainText(/91\.6 MB\s*Apache-2\.0\s*[\d,.]+ pages a minute/);
  const pages = async (name: string) =>
    Number(/([\d,.]+) pages/.exec(await row(page, name).innerText())![1].replace(',', ''));
  expect(await pages('google-bert/bert-base-uncased')).toBeLessThan(
    (await pages(DEFAULT_CHECKPOINT)) / 4,
  );

  await press(page, DEFAULT_CHECKPOINT, 'Download');
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuenow', /^[4-6]\d$/);
  await look(page, 'downloading');
  await app.button('Stop').click();
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect(miniLm).not.toContainText('Stored');
  resume();
  await press(page, DEFAULT_CHECKPOINT, 'Download');
  await expect(miniLm).toContainText('Stored');

  for (const [name, message] of [
    ['not a name', 'not a model’s name'],
    ['clinic/absent', 'There is no model clinic/absent'],
  ]) {
    await page.getByLabel('Its name on Hugging Face').fill(name);
    await app.button('Download it').click();
    await expect(app.alert()).toContainText(message);
  }
  // Its row is far above the form.
  await page.getByLabel('Its name on Hugging Face').fill('emilyalsentzer/Bio_ClinicalBERT');
  await page.keyboard.press('Enter');
  const form = page.getByRole('region', { name: 'Add another model' });
  await expect(form.getByRole('alert')).toContainText('though the name is right');
  await page.getByLabel('Its name on Hugging Face').fill(`https://huggingface.co/${OTHER}`);
  await page.keyboard.press('Enter');
  await expect(row(page, OTHER)).toContainText('Stored');
  await expect(app.alert()).toBeHidden();
});

test('trains on the chosen folder, and says which runs a deletion affects', async ({
  app,
  page,
}, info) => {
  await app.addNotes(notesCsv(20));
  await app.go('Models');
  await expect(row(page, DEFAULT_CHECKPOINT)).toContainText('This project’s base model');
  await app.pick('Choose a model folder', TINY_BERT);
  await press(page, 'tiny-bert', 'Choose');
  await expect(row(page, 'tiny-bert')).toContainText('This project’s base model');
  const storage = page.getByRole('region', { name: 'Storage in this browser' });
  await expect(storage).toContainText(/Base models\s*[\d.]+ [kM]B/);
  await app.train({ Epochs: 1 });
  const before = await app.predict(NEW_NOTE);

  await app.go('Models');
  await expect(row(page, 'tiny-bert')).toContainText('pages a minute');
  await look(page, 'stored');
  await press(page, 'tiny-bert', 'Delete');
  await expect(page.getByRole('dialog')).toContainText(/1 run in “.+” will need it again/);
  await page.screenshot({ path: info.outputPath('delete.png') });
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(row(page, 'tiny-bert')).toBeHidden();
  await expect(storage).toContainText(/Base models\s*None/);

  // These are the same weights, under another name.
  await press(page, DEFAULT_CHECKPOINT, 'Download');
  await expect(row(page, DEFAULT_CHECKPOINT)).toContainText('Stored');
  expect(await app.predict(NEW_NOTE)).toEqual(before);
});
