/** The confirm loop, from a first decision to a chosen classifier. */
import { TINY_BERT } from '../src/node/testing/mock-hub.ts';
import { topicNotes } from '../src/tasks/testing/notes.ts';
import { look } from './testing/look.ts';
import { expect, test } from './testing/test.ts';

test('decide on phrases by keyboard, then set a threshold, voters and a classifier', async ({
  app,
  page,
}) => {
  const chosen = page.getByRole('region', { name: 'Chosen phrase' });
  const view = (name: string) =>
    page.getByRole('group', { name: 'Phrase views' }).getByRole('button', { name });
  const press = async (key: string, times = 1) => {
    for (let i = 0; i < times; i++) await page.keyboard.press(key);
  };

  await app.addNotes(['text', ...topicNotes(16, 0, 8).map(({ text }) => text)].join('\n'));
  await app.button('Find concepts').click();
  await expect(page.getByRole('navigation', { name: 'Steps' })).toContainText('Concepts');
  await app.go('Models');
  await app.pick('Choose a model folder', TINY_BERT);
  await expect(page.getByText('tiny-bert').first()).toBeVisible();
  await app.go('Concepts');
  await app.link('Phrases').click();
  await expect(page.getByRole('listbox')).toBeFocused();
  const first = await app.rows().first().locator('strong').innerText();
  await expect(chosen.locator('mark').first()).toHaveText(new RegExp(first, 'i'));

  await press('x');
  await expect(view('Decided')).toHaveText('Decided 1');
  await press('u');
  await expect(view('Decided')).toHaveText('Decided 0');
  await expect(chosen.getByRole('heading')).toContainText(first);
  await press('2');
  await press('Space', 15);
  await press('3');
  await press('Space', 15);
  await look(page, 'Review');
  await press('1');
  await press('Space', 6);
  await press('x');
  await expect(view('Decided')).toHaveText('Decided 37');

  await view('Threshold').click();
  await page.getByRole('slider').press('Home');
  await page.getByRole('slider').press('End');
  await expect(page.getByRole('img', { name: /Precision against recall/ })).toBeVisible();
  await app.button('Use this threshold').click();
  await expect(app.button('Follow the best')).toBeEnabled();
  await app.button('Follow the best').click();
  await expect(page.getByText('This has the best F1')).toBeVisible();

  await view('Votes').click();
  await page.getByLabel('tiny-bert').check();
  await app.button('Use these models').click();
  await expect(page.getByRole('region', { name: 'Overlap of the models' })).toContainText(
    'tiny-bert',
  );
  await look(page, 'Votes');

  await view('Classifiers').click();
  await app.button('Compare classifiers').click();
  const rows = page.getByRole('table', { name: 'Phrase classifiers' }).getByRole('rowheader');
  await expect(rows.or(app.alert()).first()).toBeVisible({ timeout: 200_000 });
  await expect(rows).toHaveCount(7);
  await app.button('Use: RNN').click();
  await expect(app.button('In use: RNN')).toBeVisible();
  await look(page, 'Classifiers');

  await page.reload();
  await view('Classifiers').click();
  await expect(app.button('In use: RNN')).toBeVisible();
  await view('Decided').click();
  await expect(
    page.getByRole('row').filter({ has: app.button(`Take back ${first}`) }),
  ).toContainText('treatment');
  await app.button(`Take back ${first}`).click();
  await expect(view('Decided')).toHaveText('Decided 36');
  expect(await app.violations()).toEqual([]);
});
