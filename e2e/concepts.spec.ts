/** From notes that the lexicon marks to a model's marks, with the keyboard alone at the desk. */
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { look } from './testing/look.ts';
import { expect, test } from './testing/test.ts';

test('correct the lexicon, count the concepts, train, and see the model’s marks', async ({
  app,
  page,
}, info) => {
  const text = page.getByRole('region', { name: 'Text of the note' });
  const marks = page.getByRole('region', { name: 'Marks' });
  const mentions = page.getByRole('region', { name: 'Mentions' });
  const mark = (words: string) => text.locator('mark', { hasText: new RegExp(`^${words}$`) });
  const counts = (name: string) =>
    page
      .getByRole('row')
      .filter({ has: app.button(name) })
      .getByRole('cell');
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const follow = async (name: string) => {
    await app.link(name).press('Enter');
    await expect(app.link(name)).toHaveAttribute('aria-current', 'page');
  };

  await app.link('Try clinical concepts').press('Enter');
  await expect(app.heading('19 of 40 checked')).toBeVisible();
  await expect(page.getByRole('navigation', { name: 'Steps' })).not.toContainText('Label');

  await follow('Table');
  await page.getByLabel('Search the concepts').pressSequentially('chest pain');
  await expect(counts('chest pain')).toHaveText(['1', '1', '0', '3', '0', '0', '0']);
  await app.button('chest pain').press('Enter');
  await mentions.getByLabel('Which mentions').selectOption('Negated');
  await expect(mentions.getByRole('link')).toHaveCount(3);
  await page.getByLabel('Search the concepts').fill('');
  await look(page, 'Table');
  await mentions.getByRole('link', { name: /Clinic 04/ }).press('Enter');
  await expect(mark('chest pain')).toHaveAttribute('data-labels', 'problem: negated');
  await expect(marks.getByRole('heading', { level: 2 })).toHaveText('chest pain');

  await press('u');
  await expect(mark('chest pain')).toHaveAttribute('data-labels', 'problem: negated, uncertain');
  await press('Control+z', 'j', 'Delete');
  await expect(mark('syncope')).toHaveCount(0);
  await expect(mark('chest pain')).toHaveAttribute('data-labels', 'problem: negated');
  await press('Control+z', 'Escape', 'ArrowRight', 'ArrowRight', '3', 'a');
  await expect(
    page.getByText('“reviewed” is marked as test in every unchecked note'),
  ).toBeVisible();
  await expect(page.getByRole('group', { name: 'Score of Lexicon' })).toContainText('of 101');
  await look(page, 'Notes');
  await page.reload();
  await expect(mark('reviewed')).toHaveAttribute('data-labels', 'test');
  await press('Enter');
  await expect(app.heading('20 of 40 checked')).toBeVisible();

  await app.train({ Epochs: 1 });
  await app.go('Concepts');
  await expect(page.getByText('Marked by Run 1 with lexicon')).toBeVisible();
  await expect(page.getByRole('group', { name: 'Score of Run 1 alone' })).toContainText('of 101');
  await follow('Table');
  await expect(page.getByText(/ of \d+ concepts/)).toBeVisible();
  await expect(page.getByLabel('Marks by')).toBeEnabled();
  await expect(page.getByText('These counts cover')).toHaveCount(0);
  await page.getByLabel('Marks by').selectOption('Lexicon');
  // The button waits for the recount, and a key press, unlike a click, does not wait for the button.
  await expect(app.button('Download the mentions')).toBeEnabled();
  const path = info.outputPath('mentions.csv');
  await app.saved(() => app.button('Download the mentions').press('Enter'), path);
  const { data } = Papa.parse<Record<string, string>>(readFileSync(path, 'utf8'), { header: true });
  expect(
    data
      .filter((row) => row.text === 'chest pain')
      .map(({ id, affirmed, markedBy }) => `${id} ${affirmed} ${markedBy}`),
  ).toEqual([
    'ED 01 true checked',
    'Clinic 04 false checked',
    'ED 26 false lexicon',
    'Cardiology 38 false checked',
  ]);
});
