import { MARKER, NEW_NOTE, notesCsv } from './testing/notes.ts';
import { expectNothingSent } from './testing/requests.ts';
import { expect, test } from './testing/test.ts';

for (const [device, badge] of [
  ['cpu', /^CPU/],
  ['webgpu', /swiftshader|gpu|google|nvidia|amd|intel|apple/i],
] as const) {
  test(`trains, reloads and predicts on ${device}, and no note leaves`, async ({
    app,
    page,
    baseURL,
  }) => {
    await app.addNotes(notesCsv(20));
    await app.train({ Device: device, Epochs: 2, Threads: 2, 'Blend with the baseline': 'never' });
    await expect(app.device()).toHaveText(badge);
    await expect(page.getByText(/It learned from/)).toContainText(await app.device().innerText());
    await expect(app.heading(/Gave the right label to \d+ of \d+/)).toBeVisible();
    await expect(page.getByRole('img', { name: /Loss went from/ })).toBeVisible();
    const before = await app.predict(NEW_NOTE);
    expect([...before.percents.keys()].sort()).toEqual(['bones', 'heart']);
    expect(before.percents.get('bones')).not.toBe(50);
    expect(await app.violations()).toEqual([]);

    await page.reload();
    expect(await app.predict(NEW_NOTE)).toEqual(before);
    await expect(app.device()).toHaveText(badge);
    await app.go('Data');
    await expect(app.heading('40 notes in notes.csv')).toBeVisible();
    expect(await app.violations()).toEqual([]);

    // Only the engine worker asks for weights, so the record covers workers. Once is enough.
    const paths = app.requests.map((request) => new URL(request.url()).pathname);
    expect(paths.filter((path) => path.endsWith('/model.safetensors'))).toHaveLength(1);
    if (device === 'cpu') expect(paths.join()).toContain('kernel-thread');
    expectNothingSent(app.requests, baseURL!, MARKER);
  });
}

test('the policy binds the page and the worker, and a violation would be noticed', async ({
  app,
  page,
}) => {
  await app.go('Computer');
  await expect(app.device()).toHaveText(/CPU|GPU/i);
  const attempt = () =>
    fetch('data:,').then(
      () => 'allowed',
      () => 'blocked',
    );
  expect(await page.evaluate(attempt)).toBe('blocked');
  expect(await app.engineWorker().evaluate(attempt)).toBe('blocked');
  // The page has the policy twice: from its header and from its meta tag.
  await expect.poll(() => app.violations()).toHaveLength(3);
});

test('the page itself never loads TensorFlow.js', async ({ app, page }) => {
  await app.addNotes(notesCsv(20));
  await app.train({ Epochs: 1 });
  const hasEngine = () => '_tfengine' in globalThis;
  expect(await app.engineWorker().evaluate(hasEngine)).toBe(true);
  expect(await page.evaluate(hasEngine)).toBe(false);
});

test('markup in notes and labels stays text', async ({ app, page }) => {
  const labels = ['<img src=x onerror="document.title=1">', '__proto__'];
  await app.addNotes(notesCsv(20, labels).replace('pain', '<script>alert(1)</script><b>pain</b>'));
  const expectText = async () => {
    for (const label of labels) {
      await expect(page.getByRole('rowheader', { name: label }).first()).toBeVisible();
    }
    await expect(page.locator('main').locator('img, script, b')).toHaveCount(0);
  };
  for (const place of [app.rows().first(), app.note()])
    await expect(place).toContainText('<script>alert(1)</script><b>pain</b>');
  await expectText();
  await app.train({ Epochs: 1 });
  await expectText();
  await page.reload();
  expect(labels).toContain((await app.predict('<b>knee</b> pain')).label);
  await expectText();
});
