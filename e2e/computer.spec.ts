import { notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

test('estimates a run, tests the computer, and keeps the result', async ({ app, page }) => {
  const estimate = page.getByRole('status', { name: 'Time estimate' });
  await app.addNotes(notesCsv(200));
  await app.go('Train');
  await expect(estimate).toHaveText(/^Should take about \d+ \w+ on this computer\.$/);
  const usual = await estimate.innerText();
  await app.configure({ Epochs: 1000, Device: 'cpu', Threads: 2 });
  await expect(estimate).toHaveText(/about \d+ (minute|hour)s/);
  await expect(estimate).not.toHaveText(usual);

  await app.go('Computer');
  await app.button('Start the test').click();
  await expect(app.heading('Bedside will use the processor')).toBeVisible();
  const processor = page.getByRole('region', { name: 'Processor' });
  await expect(processor).toContainText('CPU, 2 threads');
  await expect(processor).toContainText(/Reads\s*about [\d,.]+ pages a minute/);
  await expect(page.getByRole('region', { name: 'Graphics card' })).toContainText(
    /\(software\).*not timed|answers were right/s,
  );
  const found = await page.getByRole('main').innerText();
  await page.reload();
  await expect(page.getByRole('main')).toHaveText(found, { useInnerText: true });

  // The tiny base model is far smaller than the default one, which shows once it is stored.
  await app.train({ Epochs: 1 });
  await app.configure({ Epochs: 100 });
  await expect(estimate).toHaveText(/about \d+ seconds? on/);
  expect(await app.violations()).toEqual([]);
});
