import { look } from './testing/look.ts';
import { NEW_NOTE } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

test('a project with no labels gets a model from their names alone', async ({ app, page }) => {
  const notes = Array.from({ length: 40 }, (_, i) => `${NEW_NOTE} Seen ${i} days ago.`);
  await app.addNotes(['text', ...notes.map((note) => `"${note}"`)].join('\n'));
  await app.go('Train');
  const labels = page.getByLabel('Labels, one on each line');
  await labels.fill('Heart\n');
  await expect(app.button('Make the model')).toBeDisabled();
  await labels.fill('Heart\nheart');
  await app.button('Make the model').click();
  await expect(app.alert()).toContainText('names a label again');
  await expect(labels).toHaveValue('Heart\nheart');
  await look(page, 'unlabelled');

  await labels.fill('Heart = heart, chest\n\nSkin\n');
  await app.button('Make the model').click();
  await app.trained();
  const { percents } = await app.predict(NEW_NOTE);
  expect([...percents.keys()].sort()).toEqual(['Heart', 'Skin']);
});
