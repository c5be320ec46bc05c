import { expect, test } from './testing/test.ts';

test.use({ hub: 'real' });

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
