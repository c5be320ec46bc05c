import { look } from './testing/look.ts';
import { notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

test('maps the notes, finds some, sends them to Label, and measures the model', async ({
  app,
  page,
}) => {
  const rows = notesCsv(30).trim().split('\n');
  await app.addNotes(rows.map((row, i) => `${row},${i ? `Ward ${i % 3}` : 'ward'}`).join('\n'));
  await app.go('Explore');
  await app.button('Draw the map').click();
  const key = page.getByRole('list', { name: 'Key to the map' }).getByRole('button');
  await expect(key).toHaveText([/bones\s*30/, /heart\s*30/]);

  const search = page.getByLabel('Search by meaning');
  await search.fill('knee hip pain 14 zebrafinch');
  await search.press('Enter');
  await expect(app.heading('50 notes nearest to your search')).toBeVisible();
  await expect(app.note()).toContainText('knee hip pain 14');
  await look(page, 'map');

  // The two halves of the map share the notes between them.
  const { x, y, width, height } = (await page.locator('canvas').boundingBox())!;
  const chosen = app.heading(/notes? chosen/);
  const inLoop = async (side: number) => {
    await app.button('Clear').click();
    await page.mouse.move(x + width / 2, y + 2);
    await page.mouse.down();
    for (const [across, down] of [
      [side, 2],
      [side, height],
      [width / 2, height],
    ]) {
      await page.mouse.move(x + across, y + down);
    }
    await page.mouse.up();
    return parseInt(await chosen.innerText());
  };
  await app.button('Draw a loop').click();
  const [left, right] = [await inLoop(0), await inLoop(width)];
  expect([left + right, left > 0, right > 0]).toEqual([60, true, true]);

  await page.getByLabel('Colour by').selectOption('ward');
  await key.filter({ hasText: 'Ward 1' }).click();
  await expect(app.heading('20 notes in Ward 1')).toBeVisible();
  await app.button('Label these').click();
  await expect(page.getByText('Among the notes chosen on the map.')).toBeVisible();
  await page.reload();
  await expect(page.getByRole('region', { name: 'Find notes' })).toContainText('1 of 20 notes');

  await app.go('Explore');
  await expect(key).toHaveCount(2);
  await app.link('Compare models').click();
  await app.button('Compare').click();
  await expect(page.getByText(/^Measured on all \d+ notes, of which/)).toBeVisible();
  await expect(page.getByRole('row', { name: /^4 notes a label [01]\.\d{3}/ })).toBeVisible();
  await look(page, 'models');
  expect(await app.violations()).toEqual([]);
});
