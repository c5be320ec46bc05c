import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

test('browses as many notes, conflicts and skipped rows as its limit', async ({ app, page }) => {
  const rows = Array.from(
    { length: 100_000 },
    (_, i) => `sore knee number ${i >> 1},${'AB'[i % 2]}\n,A\n`,
  );
  await app.addNotes(`text,label\n${rows.join('')}`);
  await page.reload();
  await expect(app.heading('100,000 notes in notes.csv')).toBeVisible();
  for (const [list, last] of [
    ['All notes 100,000', 'sore knee number 49999'],
    ['Skipped 100,000', 'Skipped row 200001: it has no text.'],
    ['Conflicting labels 100,000', 'sore knee number 49999'],
  ]) {
    await app.list(list).click();
    await page.getByRole('listbox').press('End');
    await expect(app.note()).toContainText(last);
    await expect(app.rows().last()).toBeInViewport();
    expect(await app.rows().count()).toBeLessThan(40);
  }
  // The list holds on to the row that End chose for a moment, so the scroll may need repeating.
  await expect(async () => {
    await page.getByRole('listbox').evaluate((list) => list.scrollTo(0, list.scrollHeight / 2));
    const middle = app.rows().filter({ hasText: /number 2[45]\d{3}$/ });
    await expect(middle.first()).toBeVisible({ timeout: 2000 });
  }).toPass({ timeout: 30_000 });
  expect(await app.violations()).toEqual([]);
});

test('asks which columns to use when it cannot tell', async ({ app, page }) => {
  const rows = Array.from(
    { length: 8 },
    (_, i) => `my knee hurts ${i},the joint is swollen ${i},${'AB'[i % 2]},${'wxyz'[i % 4]}\n`,
  );
  await app.pickNotes(`first,second,ward,site\n${rows.join('')}`);
  await expect(app.button('Use these columns')).toBeDisabled();
  await page.getByLabel('Note text').selectOption('second');
  await page.getByLabel('Label', { exact: true }).selectOption('ward');
  await app.button('Use these columns').click();
  await expect(app.note()).toContainText('the joint is swollen 0');
  await expect(app.heading('2 labels')).toBeVisible();

  await app.button('Change columns').click();
  await page.getByLabel('Label', { exact: true }).selectOption('site');
  await app.button('Use these columns').click();
  await expect(app.heading('4 labels')).toBeVisible();
});

test('takes a dropped file, and accounts for every row', async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'dropped.csv'));
      return transfer;
    },
    `${notesCsv(3)},heart\na note with no label,\na shouted label here,HEART\n`,
  );
  await app.go('Data');
  await page.getByRole('region', { name: 'Add notes' }).dispatchEvent('drop', { dataTransfer });
  await expect(app.heading('8 notes in dropped.csv')).toBeVisible();
  await expect(page.getByRole('row', { name: 'heart 4', exact: true })).toBeVisible();
  await app.list('Skipped 1').click();
  await expect(app.rows()).toHaveText([/row 8\s+it has no text/]);
  await expect(page.getByText('Training leaves out 1 note with no label.')).toBeVisible();
  await expect(page.getByRole('note').filter({ hasText: 'HEART' })).toBeVisible();
});

test('asks whether the day or the month comes first', async ({ app, page }) => {
  await app.pickNotes('text,label,date\nmy knee hurts,A,01/02/2024\nmy hip hurts,B,03/04/2024\n');
  await expect(app.button('Use these columns')).toBeDisabled();
  for (const [order, date] of [
    ['month-first', '2024-01-02'],
    ['day-first', '2024-02-01'],
  ]) {
    await page.getByLabel('What does 01/02 mean?').selectOption(order);
    await app.button('Use these columns').click();
    await expect(app.note()).toContainText(date);
    await app.button('Change columns').click();
  }
});

test('lists duplicates and conflicting labels, even where ids repeat', async ({ app }) => {
  await app.addNotes(
    'id,text,label\nx,a sore knee,A\nx,a sore hip,A\ny,a bad cough,B\nz,a sore knee,A\nw,a sore hip,B\n',
  );
  await expect(app.fact('Extra copies')).toHaveText('2');
  await app.list('Duplicates 4').click();
  await expect(app.rows()).toHaveText([/knee/, /knee/, /hip/, /hip/]);
  await app.list('Conflicting labels 2').click();
  await expect(app.rows()).toHaveText([/x A\s+a sore hip/, /w B\s+a sore hip/]);
  await app.rows().last().click();
  await expect(app.note().getByRole('heading')).toHaveText('w');
});

test('takes a folder, picked or dropped, and several files', async ({ app, page }, info) => {
  const folder = info.outputPath('letters');
  // More than one batch of a dropped folder's entries.
  const paths = Array.from({ length: 105 }, (_, i) =>
    join(folder, i < 2 ? 'heart' : 'bones', `${i}.txt`),
  );
  for (const [i, path] of paths.entries()) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `Letter number ${i}.`);
  }
  const expectFolder = async () => {
    await expect(app.heading('105 notes in letters')).toBeVisible();
    await expect(page.getByRole('row', { name: 'bones 103', exact: true })).toBeVisible();
  };
  await app.newProject();
  await app.pick('Choose a folder', folder);
  await expectFolder();

  await app.newProject();
  await app.pick('Choose files', paths.slice(0, 3));
  await expect(app.heading('3 notes in the 3 files')).toBeVisible();

  await app.newProject();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, x: 400, y: 200, data });
  }
  await expectFolder();
});

test('takes pasted notes or rows, and leads on to the step that they need', async ({
  app,
  page,
}) => {
  await app.paste('My knee hurts.\n\nShort of breath on the stairs.');
  await expect(app.rows()).toHaveText([/My knee hurts/, /Short of breath/]);
  await expect(app.heading('No labels')).toBeVisible();
  await expect(app.link('Continue to Label')).toBeVisible();
  await expect(app.link('Continue to Train')).toBeHidden();

  await app.newProject();
  await app.paste(notesCsv(3).replaceAll(',', '\t'));
  await expect(app.heading('6 notes in Pasted text')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Continue to Train' })).toBeVisible();
});

test('shows a long note, each span in its place', async ({ app }) => {
  const text = `😀 fever ${'word '.repeat(2500)}😀 cough`;
  const end = [...text].length;
  const spans = [
    { start: 2, end: 7, label: 'Sign' },
    { start: end - 5, end, label: 'Sign' },
  ];
  await app.pickNotes(`${JSON.stringify({ id: 'long', text, spans })}\n`, 'long.jsonl');
  await expect(app.note().locator('mark').first()).toHaveText('fever');
  await app.note().locator('[tabindex="0"]').first().press('End');
  await expect(app.note().locator('mark').last()).toHaveText('cough');
});
