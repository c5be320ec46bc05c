import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import type { App } from './testing/app.ts';
import { MARKER, NEW_NOTE, notesCsv } from './testing/notes.ts';
import { runCommand } from './testing/servers.ts';
import { expect, test } from './testing/test.ts';

const INBOX = `id,text,label,date
007,chest heart pain ${MARKER},,01/02/2024
=1+1,😀 knee hip pain ${MARKER},,03/04/2024
c,,,
d,zzz qqq,,
`;

async function answerInbox(app: App) {
  await app.go('Use');
  await app.pick('Choose files', { name: 'inbox.csv', mimeType: '', buffer: Buffer.from(INBOX) });
  await expect(app.rows()).toHaveText([/007.*heart/, /=1\+1.*bones/, /d.*Review/]);
}

test.beforeEach(async ({ app }) => {
  await app.addNotes(notesCsv(30));
  await app.train({ Method: 'head' });
});

test('answers a file, shows the evidence, and downloads what the command line gives', async ({
  app,
  page,
  env,
}, info) => {
  const [model, inbox] = [info.outputPath('model.zip'), info.outputPath('answers.csv')];
  await app.download(model);
  await answerInbox(app);
  await expect(page.getByText(/1 part of inbox.csv could not be read.*row 4/s)).toBeVisible();

  await app.rows().nth(1).click();
  await expect(app.note().locator('mark').first()).toHaveText(/^(knee|hip|joint)/);
  await app.list('Needs review').click();
  await expect(app.answer()).toContainText('unlike those that the model learned from');

  await page.getByLabel('With each note’s text').check();
  await app.saved(() => app.button('CSV').click(), inbox);
  const { data } = Papa.parse<Record<string, string>>(readFileSync(inbox, 'utf8').trim(), {
    header: true,
  });
  expect(data.map(({ id }) => id)).toEqual(['007', "'=1+1", 'd']);
  const printed = (await runCommand(env, 'predict', model, inbox)).trim().split('\n');
  for (const [i, { label, review, scores }] of printed.map((line) => JSON.parse(line)).entries()) {
    expect(data[i]).toMatchObject({ label, review: String(review), file: 'inbox.csv' });
    expect(Number(data[i]['scores.heart'])).toBeCloseTo(scores.heart, 1);
  }

  const workbook = info.outputPath('answers.xlsx');
  await app.saved(() => app.button('Excel').click(), workbook);
  expect(JSON.parse(await runCommand(env, 'inspect', workbook, '--json')).documents).toBe(3);
});

test('stores a note only once it is saved for training', async ({ app, page }) => {
  await answerInbox(app);
  await app.predict(NEW_NOTE);
  await page.getByLabel('The right label').selectOption('heart');
  await app.button('Save for training').click();
  await expect(app.answer()).toContainText('Saved in the project as heart');

  const asked = page.waitForEvent('dialog').then((dialog) => dialog.accept().then(() => dialog));
  await page.reload();
  expect((await asked).type()).toBe('beforeunload');
  await expect(page.getByLabel('Note', { exact: true })).toBeVisible();
  await expect(app.rows()).toHaveCount(0);
  await app.go('Data');
  await expect(app.heading(/^61 notes/)).toBeVisible();
  await page.getByRole('listbox').press('End');
  await expect(app.note()).toContainText(new RegExp(`heart.*${MARKER}`, 's'));
});

test('answers the list again for another model, and forgets it when cleared', async ({ app }) => {
  await answerInbox(app);
  await app.train({ Method: 'baseline' });
  await app.go('Use');
  await app.button('Answer the rest').click();
  await expect(app.rows()).toHaveText([/heart/, /bones/, /Review/]);
  await app.button('Clear the list').click();
  await app.button('Delete').click();
  await expect(app.answer()).toBeHidden();
});

test('offers a saved note’s own label, not the model’s, when it comes again', async ({
  app,
  page,
}) => {
  await app.predict(NEW_NOTE);
  await page.getByLabel('The right label').selectOption('heart');
  await app.button('Save for training').click();
  await expect(app.answer()).toContainText('Saved in the project');
  await page.reload();
  await app.predict(NEW_NOTE);
  await expect(app.answer()).toContainText('The project already has this note, as heart');
  await expect(app.answer().getByRole('heading')).toHaveText('bones');
  await expect(page.getByLabel('The right label')).toHaveValue('heart');
});
