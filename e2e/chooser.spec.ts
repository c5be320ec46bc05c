import { fixture } from './testing/files.ts';
import { expect, test } from './testing/test.ts';

test('reads another sheet, and asks whether a cell is one label', async ({ app, page }) => {
  await app.pickNotes(fixture('sheets.xlsx'), 'sheets.xlsx');
  await expect(app.note()).toContainText('Chest pain');
  await expect(page.getByText('choose another under “Change columns”')).toBeVisible();

  await app.button('Change columns').click();
  await page.getByLabel('Sheet', { exact: true }).selectOption('April');
  await expect(page.getByLabel('Note text')).toHaveValue('letter');
  await expect(app.button('Use these columns')).toBeDisabled();
  await page.getByLabel('What does a cell hold?').selectOption('Several, as in a; b');
  await app.button('Use these columns').click();
  await expect(app.heading('3 notes in sheets.xlsx')).toBeVisible();
  await expect(app.heading('2 labels')).toBeVisible();
});
