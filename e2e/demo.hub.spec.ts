import { look } from './testing/look.ts';
import { expect, test } from './testing/test.ts';

test.use({ hub: 'real' });

test('one click shows the ready-made model’s answer, with its evidence', async ({ app, page }) => {
  await app.link('Open the demo').click();
  await expect(app.answer().getByRole('heading')).toHaveText('Cardiology', { timeout: 120_000 });
  await expect(app.runs()).toContainText('Demo model');
  await expect(
    app.note().locator('mark', { hasText: /palpitations|fibrillation|ECG/ }),
  ).not.toHaveCount(0);
  await look(page, 'Use');
  await app.go('Results');
  await expect(app.heading(/Gave the right label to \d+ of 30/)).toBeVisible();
});

test('the default model learns the demo, and answers the same after a reload', async ({
  app,
  page,
}) => {
  await app.openDemo();
  await app.train();
  const verdict = await app.heading(/Gave the right label/).innerText();
  const [right, of] = verdict.match(/\d+/g)!.map(Number);
  // Guessing among five teams would get a fifth.
  expect(right / of).toBeGreaterThan(0.6);

  const note = 'Fell on the stairs and broke her ankle. The fracture has not united.';
  const before = await app.predict(note);
  expect(before.label).toBe('Orthopaedics');
  expect((await app.predict('Seizures in his sleep, and migraine.')).label).toBe('Neurology');
  expect(await app.violations()).toEqual([]);
  await page.reload();
  expect(await app.predict(note)).toEqual(before);
});

test('the triage demo opens on its queue, with a shortcut to find', async ({ app, page }) => {
  await app.link('Try referral triage').click();
  const suggested = page.getByRole('region', { name: 'Suggestion' }).getByRole('heading').first();
  await expect(suggested).toHaveText('Perinatal', { timeout: 120_000 });
  await page.keyboard.press('s');
  const similar = page.getByRole('list', { name: 'Most similar past cases' }).getByRole('button');
  await expect(similar.first()).toContainText(/Perinatal\s+FICTIONAL/);
  await app.go('Results');
  await app.link('Shortcuts').click();
  await expect(page.getByRole('checkbox', { name: 'Larkfield House' })).toBeVisible();
});
