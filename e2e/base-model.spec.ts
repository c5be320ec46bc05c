import { cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Route } from '@playwright/test';
import { TINY_BERT } from '../src/node/testing/mock-hub.ts';
import { notesCsv } from './testing/notes.ts';
import { listen } from './testing/servers.ts';
import { expect, test } from './testing/test.ts';

test('a download that is cut off or damaged is refused, and never stored', async ({
  app,
  page,
}) => {
  const weights = readFileSync(join(TINY_BERT, 'model.safetensors'));
  const damaged = Buffer.from(weights);
  damaged[damaged.length - 1] ^= 1;
  await app.addNotes(notesCsv(20));
  await app.configure({ Epochs: 1 });
  let dropped = 0;
  const dropping = await listen((_, response) => {
    response.writeHead(200, { 'Content-Length': weights.length });
    response.write(weights.subarray(0, 100_000), () => response.destroy());
    dropped++;
  });
  const faults: [(route: Route) => Promise<void>, string][] = [
    [(route) => route.fulfill({ body: weights.subarray(0, 1000) }), 'was cut off'],
    [(route) => route.fulfill({ body: damaged }), 'arrived damaged'],
    [(route) => route.continue({ url: dropping.url }), 'was cut off'],
  ];
  try {
    for (const [fault, message] of faults) {
      await page.context().route('**/model.safetensors', fault, { times: 1 });
      await app.button('Train').click();
      await expect(app.alert()).toContainText(message);
    }
  } finally {
    await dropping.stop();
  }
  expect(dropped).toBe(1);
  await expect(page.getByText('will be fetched once')).toBeVisible();
  await app.train();
});

test.describe('with no Hub in reach', () => {
  test.use({ hub: 'unreachable' });

  test('says so, and trains the baseline', async ({ app, page }) => {
    await app.addNotes(notesCsv(20));
    await app.go('Train');
    await expect(page.getByRole('note')).toContainText('Cannot reach 127.0.0.1');
    await app.button('Train the baseline').click();
    await app.trained();
    await expect(page.getByText('This model is the baseline')).toBeVisible();
    expect((await app.predict('Knee pain after a fall')).percents.size).toBe(2);
  });

  test('refuses a broken model folder in one sentence', async ({ app }, info) => {
    const copy = (name: string, file: string, spoil: (path: string) => void) => {
      cpSync(TINY_BERT, info.outputPath(name), { recursive: true });
      spoil(info.outputPath(name, file));
      return info.outputPath(name);
    };
    await app.addNotes(notesCsv(20));
    await app.go('Train');
    await expect(app.button('Train the baseline')).toBeVisible();

    await app.pick('Choose a model folder', copy('bare', 'model.safetensors', rmSync));
    await expect(app.alert()).toContainText('bare has no model.safetensors');
    const cut = copy('cut', 'model.safetensors', (path) => truncateSync(path, 20_000));
    await app.pick('Choose a model folder', cut);
    await expect(app.alert()).toContainText('model.safetensors of cut is cut off');
    const odd = copy('odd', 'config.json', (path) => writeFileSync(path, '{"model_type":"mamba"}'));
    await app.pick('Choose a model folder', odd);
    await expect(app.alert()).toContainText('mamba');
  });
});
