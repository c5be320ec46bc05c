import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { unzipSync } from 'fflate';
import { TINY_BERT } from '../src/node/testing/mock-hub.ts';
import type { App } from './testing/app.ts';
import { staticHost } from './testing/hosts.ts';
import { look } from './testing/look.ts';
import { MARKER, NEW_NOTE, notesCsv } from './testing/notes.ts';
import { runCommand, startServer } from './testing/servers.ts';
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
  return theirs;
}

test('predict, serve and a kit from Share give the same answers with a model from the app', async ({
  app,
  env,
}, info) => {
  await app.addNotes(notesCsv(20));
  await app.train({ Epochs: 2, Precision: 'f32', 'Blend with the baseline': 'never' });
  await expect(app.page.getByRole('listitem')).toContainText(['bedside.json']);
  await app.download(info.outputPath('model.zip'));
  const { scores } = await expectSameAnswer(app, env, info.outputPath('model.zip'));

  const server = await startServer(env, 'serve', info.outputPath('model.zip'), '--device', 'cpu');
  const served = await app.page.request
    .post(`${server.url}/v1/models/model/predict`, { data: { documents: [{ text: NEW_NOTE }] } })
    .then((response) => response.json())
    .finally(server.stop);
  expect(served.results[0].scores.heart).toBeCloseTo(scores.heart, 5);

  const { page } = app;
  const name = '<b>Ward</b> 7/8';
  await app.go('Share');
  await page.getByLabel('Name of the run').fill(name);
  await page.getByLabel('Let them label and train too').check();
  await app.saved(() => app.button('Download the kit').click(), info.outputPath('kit.zip'));
  await expect(page.getByRole('note')).toContainText('node start.mjs');
  await look(page, 'share');
  for (const [file, bytes] of Object.entries(unzipSync(readFileSync(info.outputPath('kit.zip'))))) {
    expect(Buffer.from(bytes).includes(MARKER), file).toBe(false);
    mkdirSync(dirname(info.outputPath('kit', file)), { recursive: true });
    writeFileSync(info.outputPath('kit', file), bytes);
  }
  const host = await staticHost(info.outputPath('kit'));
  try {
    await page.goto(host.plain);
    await app.link('Use this kit’s models').click();
    await expect(page.getByLabel('Model', { exact: true })).toHaveText(name);
    await expectSameAnswer(app, env, info.outputPath('kit/models/b-ward-b-7-8/model.zip'));
  } finally {
    await host.stop();
  }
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
