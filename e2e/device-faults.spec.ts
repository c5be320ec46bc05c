import { NEW_NOTE, notesCsv } from './testing/notes.ts';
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

  await worker.evaluate(() => {
    const { kernels } = globalThis._tfengine.backend;
    kernels.pool = () => {
      delete kernels.pool;
      new ArrayBuffer(2 ** 34);
    };
  });
  expect(await app.predict(NEW_NOTE)).toEqual(answer);
  await expect(notice).toContainText('Memory ran short');
});
