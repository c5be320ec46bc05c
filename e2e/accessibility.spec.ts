import { BRAT } from './testing/files.ts';
import { look } from './testing/look.ts';
import { notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

test('axe finds nothing on any screen, light or dark', async ({ app, page }) => {
  const check = (name: string) => look(page, name);

  page.on('dialog', (dialog) => dialog.accept());
  await check('Start');
  for (const screen of ['Use', 'Data']) {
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
  for (const screen of ['Results', 'Use']) {
    await app.go(screen);
    await check(`${screen}-no-model`);
  }
  await app.newProject();
  await app.addNotes(`${notesCsv(9)},heart\nsore chest,HEART\nsore chest,bones\nsore toe,NA\n`);
  await app.list('Skipped').click();
  await expect(app.note()).toContainText('it has no text');
  await check('Data-skipped');
  await app.openDemo();
  await app.go('Start');
  await check('Start-projects');
  await app.pickNotes('');
  await expect(app.alert()).toBeVisible();
  await check('Data');

  await app.go('Computer');
  await app.button('Start the test').click();
  await expect(app.heading(/Bedside will use/)).toBeVisible();
  await check('Computer');

  await app.configure({ Epochs: 0 });
  await page.getByText('The same run on the command line').click();
  await check('Train-advanced');
  await app.configure({ Epochs: 1000, 'Notes per label': 8, 'Batch size': 1 });
  await app.button('Train').click();
  await expect(page.getByRole('img', { name: /Loss went from/ })).toBeVisible();
  await check('Train-running');
  await page.reload();
  await expect(app.button('Resume the run')).toBeVisible();
  await check('Train-unfinished');
  await app.button('Resume the run').click();
  await expect(page.getByRole('img', { name: /Loss went from/ })).toBeVisible();
  await app.button('Stop').click();
  await app.trained();
  await app.button('Delete this run').click();
  await check('Results-delete');
  await page.keyboard.press('Escape');
  await app.predict('Short of breath on the stairs, with a cough.');
  await check('Use');
  await app.predict('Knee pain.');
  await check('Use-list');
});
