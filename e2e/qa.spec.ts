import { startHub } from '../src/node/testing/mock-hub.ts';
import { ANSWERING_CHECKPOINT } from '../src/tasks/qa/options.ts';
import { tinyAnswerer } from '../src/tasks/qa/testing/checkpoint.ts';
import { sitedNotes } from '../src/tasks/qa/testing/notes.ts';
import { look } from './testing/look.ts';
import { expect, test as base } from './testing/test.ts';

const test = base.extend({
  async env({ env }, use) {
    const hub = await startHub({ [ANSWERING_CHECKPOINT]: await tinyAnswerer() });
    await use({ ...env, HF_ENDPOINT: hub.url });
    await hub.stop();
  },
});

test('marked spans train a model, which answers its own question and a typed one', async ({
  app,
  page,
}) => {
  const lines = sitedNotes(30).map((note) => JSON.stringify(note));
  await app.pickNotes(lines.join('\n'), 'notes.jsonl');
  await app.button('Answer questions').click();
  await app.go('Train');
  await expect(app.heading('Learn to answer questions from 24 notes')).toBeVisible();
  await page.getByLabel('site').fill('Where?');
  await look(page, 'train');

  await app.button('Use the base model as it is').click();
  await app.trained();
  await expect(app.heading(/of 6 questions exactly, on 6 unseen notes/)).toBeVisible();

  await app.train({ Epochs: 30, 'Learning rate': 0.02 });
  await expect(app.heading(/Answered [4-6] of 6 questions exactly/)).toBeVisible();
  await look(page, 'scores');
  await app.link('Read the answers').click();
  await expect(app.rows()).toHaveCount(6);
  await expect(app.note().getByRole('heading')).toHaveText('Where?');
  await look(page, 'answers');

  await app.go('Use');
  const table = 'id,text\na,today pain in left knee . 7100\nb,no cough or rash 7102\n';
  await app.pick('Choose files', {
    name: 'new.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(table),
  });
  await expect(app.answer().getByRole('button')).toHaveText('left knee');
  await expect(app.note().locator('mark')).toHaveText('left knee');
  await expect(app.rows().last()).toContainText('No answer');
  await look(page, 'use');

  await page.getByLabel('Question', { exact: true }).fill('Which joint?');
  await page.keyboard.press('Enter');
  await expect(app.answer()).toContainText('Which joint?');
});
