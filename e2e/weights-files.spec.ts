import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { DEFAULT_CHECKPOINT } from '../src/model/source.ts';
import {
  GIANT,
  modelIn,
  startHub,
  TINY_BERT,
  tinyBert,
  withConfig,
  writeRepo,
  type Repo,
} from '../src/node/testing/mock-hub.ts';
import { expect, test as base } from './testing/hosts.ts';
import { NEW_NOTE, notesCsv } from './testing/notes.ts';
import { runCommand } from './testing/servers.ts';

const REPOS = {
  'clinic/pickle': modelIn('pytorch_model.bin'),
  'clinic/shards': modelIn('PyTorch shards'),
  'clinic/giant': withConfig(modelIn('pytorch_model.bin'), GIANT),
};

const test = base.extend<{ mockHub: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures from this pattern.
  async mockHub({}, use) {
    const hub = await startHub({ [DEFAULT_CHECKPOINT]: tinyBert(), ...REPOS });
    await use(hub.url);
    hub.stop();
  },
  env: ({ env, mockHub }, use) => use({ ...env, HF_ENDPOINT: mockHub }),
});

const row = (page: Page, name: string) => page.getByRole('row').filter({ hasText: name });

async function download(page: Page, name: string) {
  await page.getByLabel('Its name on').fill(name);
  await page.getByRole('button', { name: 'Download it' }).click();
}

test('trains on a pytorch_model.bin from the Hub, and takes shards', async ({ app, page }) => {
  await app.addNotes(notesCsv(20));
  await app.go('Models');
  await download(page, 'clinic/giant');
  await expect(app.alert()).toContainText('clinic/giant needs 7.9 GiB');
  for (const name of ['clinic/shards', 'clinic/pickle']) {
    await download(page, name);
    await expect(row(page, name)).toContainText('Stored');
  }
  await row(page, 'clinic/pickle').getByRole('button', { name: 'Choose' }).click();
  await app.train({ Epochs: 1 });
  const before = await app.predict(NEW_NOTE);
  await page.reload();
  expect(await app.predict(NEW_NOTE)).toEqual(before);
});

test('trains on a folder of shards, and refuses a pickle that names a function', async ({
  app,
  page,
}, info) => {
  await app.addNotes(notesCsv(20));
  await app.go('Models');
  const call = readFileSync(`${TINY_BERT}/../weights-files/call-legacy.bin`);
  for (const [name, repo, message] of [
    ['call', { ...modelIn(), 'pytorch_model.bin': call }, 'asks for "posix.getcwd"'],
    ['giant', REPOS['clinic/giant'], 'giant needs 7.9 GiB'],
  ] as const) {
    await app.pick('Choose a model folder', writeRepo(info.outputPath(name), repo));
    await expect(app.alert()).toContainText(message);
  }
  const folder = writeRepo(info.outputPath('in-shards'), REPOS['clinic/shards']);
  await app.pick('Choose a model folder', folder);
  await row(page, 'in-shards').getByRole('button', { name: 'Choose' }).click();
  await app.train({ Epochs: 1 });
  expect((await app.predict(NEW_NOTE)).percents.size).toBe(2);
});

test.describe('on a static host', () => {
  test.use({ host: 'plain HTTP' });

  test('fetches one kind of weights, pulled or only copied', async ({ app, page, env }, info) => {
    const copy = (name: string, repo: Repo) =>
      writeRepo(info.outputPath('site/checkpoints', name), repo);
    await runCommand(env, 'pull', 'clinic/shards', '--site', info.outputPath('site'));
    copy('copied/pickle', modelIn('pytorch_model.bin', 'PyTorch shards'));
    copy('copied/both', modelIn('safetensors shards', 'pytorch_model.bin'));
    copy('copied/giant', REPOS['clinic/giant']);
    const fetched: string[] = [];
    page.context().on('request', (request) => fetched.push(request.url()));

    await app.go('Models');
    await download(page, 'copied/giant');
    await expect(app.alert()).toContainText('copied/giant needs 7.9 GiB');
    for (const name of ['clinic/shards', 'copied/pickle', 'copied/both']) {
      await download(page, name);
      await expect(row(page, name)).toContainText('Stored');
    }
    expect(fetched.flatMap((url) => /copied\/.*\.bin$/.exec(url) ?? [])).toEqual([
      'copied/pickle/pytorch_model.bin',
    ]);
  });
});
