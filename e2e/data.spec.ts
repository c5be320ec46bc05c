import { notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

test('a bad file gets one sentence and leaves the stored notes alone', async ({ app, page }) => {
  await app.addNotes(notesCsv(5));
  for (const [name, contents, message] of [
    ['empty.csv', '', /empty/],
    ['header.csv', 'text,label\n', /no notes/],
    ['one.csv', notesCsv(5, ['heart']), /only one label/],
    ['unlabelled.csv', 'text,label\na sore knee today,\na sore hip today,\n', /no labelled notes/],
    ['picture.png', await page.screenshot(), /./],
    ['huge.csv', notesCsv(50_001), /more than the 100,000 notes/],
  ] as const) {
    await app.pickNotes(contents, name);
    await expect(app.alert()).toContainText(name);
    const sentence = await app.alert().locator('p').innerText();
    expect(sentence).toMatch(message);
    expect(sentence).not.toMatch(/\. |went wrong/);
  }
  await page.reload();
  await expect(app.heading('10 notes in notes.csv')).toBeVisible();
});

test('takes as many notes as its limit', async ({ app, page }) => {
  await app.addNotes(notesCsv(50_000));
  await page.reload();
  await expect(app.heading('100,000 notes in notes.csv')).toBeVisible();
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
  await expect(page.getByText('the joint is swollen 0')).toBeVisible();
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
  await page.getByRole('region', { name: 'Add notes' }).dispatchEvent('drop', { dataTransfer });
  await expect(app.heading('8 notes in dropped.csv')).toBeVisible();
  await expect(page.getByRole('row', { name: 'heart 4', exact: true })).toBeVisible();
  await expect(page.getByText('Skipped 1 row (row 8): it has no text.')).toBeVisible();
  await expect(page.getByText('Training leaves out 1 note with no label.')).toBeVisible();
  await expect(page.getByRole('note').filter({ hasText: 'HEART' })).toBeVisible();
});
