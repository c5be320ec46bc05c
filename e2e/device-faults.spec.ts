import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TINY_BERT } from '../src/node/testing/mock-hub.ts';
import { staticHost } from './testing/hosts.ts';
import { runOutOfMemoryOnce } from './testing/memory.ts';
import { NEW_NOTE, notesCsv } from './testing/notes.ts';
import { SITE } from './testing/servers.ts';
import { expect, test } from './testing/test.ts';

test('training outlives its graphics card, and faults of the CPU lose no model', async ({
  app,
  page,
}) => {
  const notice = page.getByRole('status', { name: 'Recovery' });
  await app.addNotes(notesCsv(20));
  await app.configure({
    Device: 'webgpu',
    Epochs: 2,
    Threads: 1,
    'Blend with the baseline': 'never',
  });
  await expect(app.device()).toHaveText(/WebGPU/);
  const worker = app.engineWorker();
  // The card is lost at the run's first work, and the browser then offers none.
  await worker.evaluate(() => {
    const { device, queue } = globalThis._tfengine.backend;
    queue.submit = () => device.destroy();
    navigator.gpu.requestAdapter = async () => null;
  });
  await app.button('Train').click();
  await app.trained();
  await expect(notice).toContainText('stopped responding, so Bedside went on with the CPU');
  await expect(app.device()).toHaveText('CPU, 1 thread');
  await expect(page.getByText(/It learned from/)).toContainText('CPU, 1 thread');
  await app.button('Dismiss').click();
  const answer = await app.predict(NEW_NOTE);

  await worker.evaluate(() => {
    const { backend } = globalThis._tfengine;
    backend.kernels.adamW = (values) => void backend.floats(values).fill(NaN);
  });
  await app.go('Train');
  await app.button('Train').click();
  await expect(app.alert()).toContainText('choose a lower learning rate');

  await worker.evaluate(runOutOfMemoryOnce);
  expect(await app.predict(NEW_NOTE)).toEqual(answer);
  await expect(notice).toContainText('Memory ran short');
});

test('the browser library tells its page of a recovery before it answers', async ({
  page,
}, info) => {
  const site = info.outputPath('site');
  cpSync(join(SITE, '../browser'), site, { recursive: true });
  cpSync(TINY_BERT, join(site, 'checkpoints/tiny'), { recursive: true });
  writeFileSync(join(site, 'index.html'), '<!doctype html>');
  const host = await staticHost(site);
  try {
    await page.goto(host.secure);
    const opened = await page.evaluateHandle(async () => {
      const { openEngine } = await import('./index.js');
      const told = [];
      const onRecovery = ({ message }) => told.push(message);
      return { told, engine: await openEngine({ device: 'cpu', threads: 1, onRecovery }) };
    });
    await page.workers()[0].evaluate(runOutOfMemoryOnce);
    const outcome = await opened.evaluate(async ({ engine, told }) => {
      const vectors = await engine.embed(['pain'], 'tiny');
      return [vectors.length, told];
    });
    expect(outcome).toEqual([1, ['Memory ran short, so Bedside took smaller batches.']]);
  } finally {
    await host.stop();
  }
});
