/**
 * `npm run bench:app`: trains on 16 notes of each `mtsamples` label in the built app, opening other
 * screens meanwhile, then answers the test file. It fails if a task holds the page for over 100 ms.
 */
import { join } from 'node:path';
import { browser, button, choose as chooseFile, data, go, page, site } from './harness/app.js';

const MAX_TASK_MS = 100;

/** @param {string} file */
const choose = (file) => chooseFile('Choose files', join(data, 'mtsamples', file));

/**
 * @param {string} name
 * @param {() => Promise<unknown>} action
 */
async function measure(name, action) {
  const watch = await page.evaluateHandle(() => {
    const durations = [0];
    new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: 'longtask' });
    return durations;
  });
  const start = performance.now();
  await action();
  const seconds = (performance.now() - start) / 1000;
  await page.waitForTimeout(300);
  const longest = Math.max(...(await watch.jsonValue()));
  // The browser reports only tasks of 50 ms or more.
  console.log(`${name}: ${seconds.toFixed(2)} s; longest task ${longest || 'under 50'} ms`);
  if (longest > MAX_TASK_MS) process.exitCode = 1;
}

await page.goto(`${site}/#data`);
await measure('Read train.csv', async () => {
  await choose('train.csv');
  await page.getByRole('heading', { name: /notes in train.csv/ }).waitFor();
});

await go('Train');
await page.getByText('Advanced').click();
await page.getByLabel('Notes per label').fill('16');
await page.keyboard.press('Tab');
console.log(await page.getByText(/Should take about/).innerText());
await measure('Train', async () => {
  await button('Train').click();
  await page.getByRole('img', { name: /Loss went from/ }).waitFor();
  for (const screen of ['Label', 'Data', 'Train']) {
    await go(screen);
    await page.waitForTimeout(2000);
  }
  await page.getByRole('heading', { name: /Gave the right label/ }).waitFor();
});

await go('Use');
const answer = page.getByRole('region', { name: 'Chosen note' });
for (const [name, note] of [
  ['First typed note, with evidence', 'Knee pain after a fall, with a torn meniscus.'],
  ['Next typed note, with evidence', 'Palpitations and a murmur. The ECG is abnormal.'],
]) {
  await page.getByLabel('Note', { exact: true }).fill(note);
  await measure(name, async () => {
    await page.keyboard.press('Control+Enter');
    await answer.filter({ hasText: note }).locator('mark').first().waitFor();
  });
}
await measure('Answer test.csv', async () => {
  await choose('test.csv');
  await page.getByText(/Download \d{3} answers/).waitFor();
});
await browser.close();
process.exit();
