import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { topicNotes } from '../src/tasks/pretrain/testing/notes.ts';
import { look } from './testing/look.ts';
import { expect, test } from './testing/test.ts';

const SLOW = { timeout: 120_000 };

test('a model is adapted to the notes across a reload, and then trained from', async ({
  app,
  page,
}, info) => {
  const rows = topicNotes(150).map(({ text, label }) => `${text},${label}\n`);
  await app.addNotes(`text,label\n${rows.join('')}`);
  await app.go('Models');
  await app.link('Adapt a model to your notes').click();
  await expect(app.heading('Learn from 120 notes')).toBeVisible();
  await page.getByRole('radio', { name: 'Words and types' }).check();
  await expect(page.getByLabel('Column', { exact: true })).toHaveText('The labels');
  await page.getByText('Advanced').click();
  await expect(page.getByLabel('Longest span')).toBeHidden();
  await page.getByLabel('Head warm-up').fill('2');
  await page.getByRole('textbox', { name: 'Steps' }).fill('100000');
  await page.keyboard.press('Tab');
  await look(page, 'setup');

  const learning = page.getByRole('img', { name: /Loss went from/ });
  await app.button('Adapt the model').click();
  await expect(learning).toBeVisible(SLOW);
  await look(page, 'running');
  page.once('dialog', (dialog) => void dialog.accept());
  await page.reload();
  await app.button('Resume the run').click();
  await expect(learning).toBeVisible(SLOW);
  await app.button('Stop').click();

  const result = page.getByRole('region', { name: 'all-MiniLM-L6-v2 adapted' });
  await expect(result).toContainText('over 114 notes, until it was stopped', SLOW);
  await expect(result).toContainText('can memorise the notes');
  await expect(app.button('Resume the run')).toBeHidden();
  await look(page, 'result');
  await app.saved(() => app.button('Download it').click(), info.outputPath('model.zip'));
  const files = unzipSync(readFileSync(info.outputPath('model.zip')));
  expect(Object.keys(files)).toEqual(expect.arrayContaining(['config.json', 'model.safetensors']));
  expect(new TextDecoder().decode(files['README.md'])).toContain('can memorise the notes');

  await app.button('Train from it').click();
  await expect(page.getByText('Starts from')).toContainText('adapted, which is stored');
  await app.train({ Method: 'head' });
});
