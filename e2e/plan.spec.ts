import { look } from './testing/look.ts';
import { notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

test('prices a large model, and says what this computer can train', async ({ app, page }) => {
  const answer = page.getByRole('region', { name: 'Cost' }).getByRole('status');
  const type = async (title: string, text: string) => {
    await page.getByLabel(title, { exact: true }).fill(text);
    await page.keyboard.press('Tab');
  };
  await app.addNotes(notesCsv(30));
  await app.go('Plan');
  await app.link('Rented GPUs').click();
  await type('Model size', '7B');
  await expect(answer).toHaveText(/from scratch on 436.3 GB of text costs about \$35.9K/);
  await look(page, 'rented');
  await type('Corpus size', '500');
  await type('GPU price', '6');
  await expect(answer).toHaveText(/^\s*Continuing .* \$82.3K/);
  await type('GPU price', 'free');
  await expect(answer).toHaveText('Correct the marked figure.');
  await type('GPU price', '6');

  await app.button('Measure tokens on my notes').click();
  await expect(page.getByText(/^Your text is .* in 60 notes/)).toBeVisible();
  await expect(answer).not.toContainText('$82.3K');
  await type('Tokens a gigabyte', '350M');
  await expect(answer).toContainText('$82.3K');

  await app.link('This computer').click();
  await expect(page.getByRole('row', { name: /^LoRA [\d.]+ (s|min) \d+ MB$/ })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Pre-training', exact: true })).toContainText(
    'all of your text',
  );
  await look(page, 'local');
});
