import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_CHECKPOINT } from '../src/model/source.ts';
import { TINY_BERT } from '../src/node/testing/mock-hub.ts';
import { look } from './testing/look.ts';
import { expect, test } from './testing/hosts.ts';
import { NEW_NOTE, notesCsv } from './testing/notes.ts';
import { SITE } from './testing/servers.ts';

test.use({ host: 'plain HTTP' });

test('trains on one thread, and says once what HTTPS would add', async ({ app, page }) => {
  const advice = page.getByText('With HTTPS');
  expect(await page.evaluate(() => [isSecureContext, 'subtle' in crypto])).toEqual([false, false]);
  await expect(advice).toBeVisible();
  await look(app.page, 'plain-http');
  await app.addNotes(notesCsv(20));
  await expect(advice).toBeHidden();
  await app.train({ Epochs: 1 });
  await expect(app.device()).toContainText('1 thread');
  const before = await app.predict(NEW_NOTE);
  await page.reload();
  expect(await app.predict(NEW_NOTE)).toEqual(before);
  expect(await page.evaluate(() => fetch('data:,').catch(() => 'blocked'))).toBe('blocked');
});

test('finds folders that were only copied, and names what is missing', async ({
  app,
  page,
}, info) => {
  const folder = (...path: string[]) => info.outputPath('site', 'checkpoints', ...path);
  const row = (name: string) => page.getByRole('row').filter({ hasText: name });
  const BERT = 'google-bert/bert-base-cased';
  for (const name of [BERT, 'ward-model']) cpSync(TINY_BERT, folder(name), { recursive: true });
  rmSync(folder(DEFAULT_CHECKPOINT, 'model.safetensors'));

  await app.go('Models');
  await expect(row('distilbert-base-uncased')).toContainText('Not on this site');
  await row(DEFAULT_CHECKPOINT).getByRole('button', { name: 'Download' }).click();
  await expect(app.alert()).toContainText('This site does not send model.safetensors');
  await page.screenshot({ path: info.outputPath('static.png'), fullPage: true });
  await row(BERT).getByRole('button', { name: 'Download' }).click();
  await expect(row(BERT)).toContainText('Stored');

  for (const name of ['absent', 'ward-model']) {
    await page.getByLabel('Its name on this site').fill(name);
    await app.button('Download it').click();
    if (name === 'absent') await expect(app.alert()).toContainText('This site cannot supply');
  }
  await expect(row('ward-model')).toContainText('Stored');
});

test('carries the notices of the packages in the page and in each kind of worker', () => {
  const notices = readFileSync(join(SITE, 'licences.txt'), 'utf8');
  for (const name of ['svelte', '@tensorflow/tfjs-core', 'mammoth', 'workbox-core']) {
    expect(notices).toContain(`\n${name} `);
  }
  expect(notices).toContain('Permission is hereby granted');
});
