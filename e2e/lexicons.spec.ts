import { look } from './testing/look.ts';
import { expect, test } from './testing/test.ts';

test('a lexicon and a cue of one’s own change what is found', async ({ app, page }) => {
  const row = (words: string) => page.getByRole('row').filter({ hasText: words });
  await app.link('Try clinical concepts').click();
  await app.link('Lexicons').click();
  await expect(row('chest pain')).toContainText('negated');

  await page.getByLabel('Text to try').fill('Sans fever. Takes zedol.');
  await expect(row('fever')).toContainText('present');
  const chooser = page.waitForEvent('filechooser');
  await app.button('Add a lexicon…').click();
  const buffer = Buffer.from('code,term,type\nZ1,zedol,drug\n');
  await (await chooser).setFiles({ name: 'ours.csv', mimeType: 'text/csv', buffer });
  await expect(row('zedol')).toContainText(/Z1\s*treatment/);

  await page.getByText('Words that say').click();
  const cues = page.getByRole('textbox', { name: 'Cues' });
  await cues.fill('[before: negated]\n(sans');
  await app.button('Save').click();
  await expect(page.getByRole('alert')).toContainText('Line 2 of the cues has a bracket');
  await look(page, 'Lexicons');
  await cues.fill('[before: negated]\nsans');
  await app.button('Save').click();
  await expect(row('fever')).toContainText('negated');

  await app.button('Remove…').click();
  await app.button('Delete').click();
  await expect(row('zedol')).toHaveCount(0);
});
