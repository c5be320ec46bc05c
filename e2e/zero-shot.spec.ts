import { look } from './testing/look.ts';
import { NEW_NOTE, notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

test('a zero-shot run is scored, says what it lacks, and answers', async ({ app, page }) => {
  await app.addNotes(notesCsv(40));
  await app.train({ Method: 'template', 'Notes per label': 0 });
  await expect(app.heading(/Gave the right label/)).toBeVisible();
  await expect(page.getByText('No labelled notes were used')).toBeVisible();
  await look(page, 'zero-shot');
  expect((await app.predict(NEW_NOTE)).percents.size).toBe(2);
});
