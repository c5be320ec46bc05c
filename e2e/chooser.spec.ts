import { fixture } from './testing/files.ts';
import { expect, test } from './testing/test.ts';

test('reads another sheet, and asks whether a cell is one label', async ({ app, page }) => {
  await app.go('Data');
  await app.pickNotes(fixture('sheets.xlsx'), 'sheets.xlsx');
  const sheet = page.getByLabel('Sheet', { exact: true });
  await expect(sheet).toHaveValue('March');
  await sheet.selectOption('April');
  await expect(page.getByLabel('Note text')).toHaveValue('letter');
  await expect(app.button('Use these columns')).toBeDisabled();
  await page.getByLabel('What does a cell hold?').selectOption('Several, as in a; b');
  await app.button('Use these columns').click();
  await expect(app.heading('3 notes in sheets.xlsx')).toBeVisible();
  await expect(app.heading('2 labels')).toBeVisible();
});
