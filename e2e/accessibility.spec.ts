import AxeBuilder from '@axe-core/playwright';
import type { Locator } from '@playwright/test';
import { BRAT } from './testing/files.ts';
import { notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

test('axe finds nothing on any screen, light or dark', async ({ app, page }, info) => {
  const check = async (name: string) => {
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({
        path: info.outputPath(`${name}-${colorScheme}.png`),
        fullPage: true,
      });
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html}`),
      );
      expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
    }
  };

  for (const screen of ['Use', 'Results', 'Train', 'Data']) {
    await app.go(screen);
    await check(`${screen}-empty`);
  }
  await app.pickNotes(
    'first,second,date\nmy knee hurts a lot,the joint is quite swollen,01/02/2024\n',
  );
  await expect(app.button('Use these columns')).toBeVisible();
  await check('Data-columns');
  await app.button('Cancel').click();
  await app.button('Paste text').click();
  await check('Data-paste');
  await app.button('Cancel').click();
  await app.pickNotes(BRAT, 'corpus.zip');
  await expect(app.note()).toContainText('Aspirin');
  await check('Data-spans');
  await app.go('Train');
  await check('Train-unlabelled');
  await app.go('Data');
  await app.addNotes(`${notesCsv(9)},heart\nsore chest,HEART\nsore chest,bones\nsore toe,NA\n`);
  await app.list('Skipped').click();
  await expect(app.note()).toContainText('it has no text');
  await check('Data-skipped');
  await app.openDemo();
  await app.pickNotes('');
  await expect(app.alert()).toBeVisible();
  await check('Data');

  await page.getByRole('link', { name: 'Test this computer' }).click();
  await app.button('Start the test').click();
  await expect(app.heading(/Bedside will use/)).toBeVisible();
  await check('Computer');

  await app.configure({ Epochs: 0 });
  await check('Train-advanced');
  await app.configure({ Epochs: 1000, 'Notes per label': 8, 'Batch size': 1 });
  await app.button('Train').click();
  await expect(page.getByRole('img', { name: /Loss went from/ })).toBeVisible();
  await check('Train-running');
  await app.button('Stop').click();
  await app.trained();
  await check('Results');
  await app.button('Delete this run').click();
  await check('Results-delete');
  await page.keyboard.press('Escape');
  await app.predict('Short of breath on the stairs, with a cough.');
  await check('Use');
});

test('the whole path works by keyboard alone', async ({ app, page }) => {
  const tabTo = async (target: Locator) => {
    await expect(target).toBeEnabled();
    for (let presses = 0; presses < 12; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) break;
      await page.keyboard.press('Tab');
    }
    await expect(target).toBeFocused();
  };
  for (const target of [
    app.button('Open the demo'),
    page.getByRole('link', { name: 'Continue to Train' }),
    app.button('Train'),
    page.getByRole('link', { name: 'Try it on a note' }),
  ]) {
    await target.waitFor({ timeout: 240_000 });
    await tabTo(target);
    await page.keyboard.press('Enter');
  }
  await tabTo(page.getByLabel('Note', { exact: true }));
  await page.keyboard.type('Pain in the knee');
  await page.keyboard.press('Control+Enter');
  await expect(app.answer().getByRole('heading')).toBeVisible();
});
