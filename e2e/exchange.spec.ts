import { cpSync, writeFileSync } from 'node:fs';
import { TINY_BERT } from '../src/node/testing/mock-hub.ts';
import type { App } from './testing/app.ts';
import { NEW_NOTE, notesCsv } from './testing/notes.ts';
import { runCommand } from './testing/servers.ts';
import { expect, test } from './testing/test.ts';

async function expectSameAnswer(app: App, env: NodeJS.ProcessEnv, zip: string) {
  const file = test.info().outputPath('new.csv');
  writeFileSync(file, `text\n${NEW_NOTE}\n`);
  const theirs = JSON.parse(await runCommand(env, 'predict', zip, file, '--precision', 'f32'));
  const ours = await app.predict(NEW_NOTE);
  expect([ours.label, ours.review]).toEqual([theirs.label, theirs.review]);
  expect(ours.percents.size).toBe(2);
  for (const [label, percent] of ours.percents) {
    // The page shows a tenth of a percent.
    expect(Math.abs(percent - 100 * theirs.scores[label])).toBeLessThanOrEqual(0.1);
  }
}

test('the command line gives the same answers with a zip from the app', async ({
  app,
  env,
}, info) => {
  await app.addNotes(notesCsv(20));
  await app.train({ Epochs: 2, Precision: 'f32', 'Blend with the baseline': 'never' });
  await expect(app.page.getByRole('listitem')).toContainText(['bedside.json']);
  await app.download(info.outputPath('model.zip'));
  await expectSameAnswer(app, env, info.outputPath('model.zip'));
});

test.describe('with no Hub', () => {
  // A Hub would offer the same weights under the default model's name.
  test.use({ hub: 'unreachable' });

  test('the app opens a zip from the command line, and finds its base by hash', async ({
    app,
    page,
    env,
  }, info) => {
    const [data, zip, renamed] = ['notes.csv', 'model.zip', 'renamed'].map((name) =>
      info.outputPath(name),
    );
    writeFileSync(data, notesCsv(20));
    cpSync(TINY_BERT, renamed, { recursive: true });
    const flags = ['--epochs', '2', '--precision', 'f32', '--blend', 'never'];
    await runCommand(env, 'train', 'classify', data, '--model', TINY_BERT, '--out', zip, ...flags);

    await app.addNotes(notesCsv(2));
    await app.configure({ Precision: 'f32' });
    await app.go('Results');
    await app.pick('Open a saved model', data);
    await expect(app.alert()).toContainText('notes.csv');
    await app.pick('Open a saved model', zip);
    await expect(app.alert()).toContainText('is not stored in this browser');
    await app.pick('Choose a model folder', renamed);
    await expect(app.runs()).toContainText('model.zip');
    await page.reload();
    await expectSameAnswer(app, env, zip);
  });
});
