import { readFileSync } from 'node:fs';
import type { App } from './testing/app.ts';
import { look } from './testing/look.ts';
import { MARKER, NEW_NOTE, notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

async function fill(app: App, fields: Record<string, string>) {
  for (const [title, text] of Object.entries(fields)) {
    await app.page.getByLabel(title, { exact: true }).fill(text);
    await app.page.keyboard.press('Tab');
  }
}

test('a sweep is cut by its budget, resumes after a reload, and a trial becomes a run', async ({
  app,
  page,
}, info) => {
  await app.addNotes(notesCsv(30));
  await app.configure({ Epochs: 1 });
  await app.link('Compare settings').click();
  const size = page.getByRole('status', { name: 'Size of the sweep' });
  await expect(size).toContainText('10 trials');
  await fill(app, { 'LoRA ranks': '2, many' });
  await expect(size).toContainText('Correct “LoRA ranks”');
  await page.getByLabel('Prefix tuning').uncheck();
  await page.getByLabel('IA³').uncheck();
  await fill(app, { 'LoRA ranks': '2', 'Learning rates': '', 'Notes per label': '4, all' });
  await fill(app, { 'Frozen layers': '0, 9', 'Most trials': '3' });
  await expect(size).toContainText('8 trials');
  await look(page, 'setup');
  await app.button('Start the sweep').click();
  await expect(page.getByText('The budget is spent')).toBeVisible();

  await page.reload();
  await expect(app.heading(/3 of 8 trials tried/)).toBeVisible();
  await fill(app, { 'Most trials': '' });
  await app.button('Resume the sweep').click();
  await expect(app.heading(/8 of 8 trials tried \(2 failed\)/)).toBeVisible();
  await expect(page.getByText(/On 12 test notes, which had no part/)).toBeVisible();
  await expect(page.getByText(/freezing 9 leaves none/)).toBeVisible();
  await expect(page.getByRole('img', { name: /Macro-F1 against/ })).toHaveCount(3);
  await look(page, 'done');
  const report = info.outputPath('report.html');
  await app.saved(() => app.button('Download the report').click(), report);
  expect(readFileSync(report, 'utf8')).toContain('Head only, 4 a label');
  expect(readFileSync(report, 'utf8')).not.toContain(MARKER);
  expect(await app.violations()).toEqual([]);

  // A project file has the trials but not their models, so this one is trained again.
  const file = info.outputPath('project.bedside');
  await app.go('Start');
  await page
    .getByRole('listitem', { name: 'notes' })
    .getByRole('button', { name: 'Export' })
    .click();
  await app.saved(() => app.button('Save the file').click(), file);
  await app.link('Open a project file').click();
  await app.pick('Choose a project file', file);
  await expect(app.heading(/notes in notes.csv/)).toBeVisible();
  await app.go('Train');
  await app.link('Compare settings').click();
  await app.button('Keep as a run: LoRA, rank 2, rate 0.001').click();
  await app.trained();
  await expect(app.heading(/Gave the right label .* of 12/)).toBeVisible();
  expect((await app.predict(NEW_NOTE)).percents.size).toBe(2);

  await app.go('Train');
  await app.link('Compare settings').click();
  await app.button('Delete the sweep').click();
  await app.button('Delete').click();
  await expect(app.button('Start the sweep')).toBeVisible();
  await page.reload();
  await expect(app.button('Start the sweep')).toBeVisible();
});

test('trials show as they arrive, and Stop tests the best so far', async ({ app, page }) => {
  await app.addNotes(notesCsv(30));
  await app.configure({ Epochs: 1000, 'Batch size': 1 });
  await app.link('Compare settings').click();
  await app.button('Start the sweep').click();
  await expect(page.getByRole('rowheader', { name: 'Head only' })).toBeVisible();
  await expect(page.getByText('Now: LoRA, rank 8')).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('running.png') });
  await app.go('Data');
  await app.link('under way').click();
  await app.button('Stop').click();
  await expect(page.getByText(/The best on the validation notes is/)).toBeVisible();
  await expect(app.heading(/^2 of 10 trials tried, in/)).toBeVisible();
});
