import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { markedNotes } from '../src/tasks/concepts/testing/notes.ts';
import { look } from './testing/look.ts';
import { expect, test } from './testing/test.ts';

test('marked notes train a tagger, whose errors and answers show in place', async ({
  app,
  page,
}, info) => {
  // Half the notes lack their first mark, so that the model cannot agree with them all.
  const notes = markedNotes(40).map((note) => ({
    ...note,
    spans: note.spans.slice(Number(note.id) % 2),
  }));
  await app.pickNotes(notes.map((note) => JSON.stringify(note)).join('\n'), 'notes.jsonl');
  await expect(app.heading(/40 notes in notes.jsonl/)).toBeVisible();
  await app.go('Train');
  await expect(app.heading(/Learn 2 types of concept from \d+ checked notes/)).toBeVisible();
  await app.configure({ Epochs: 30, 'Learning rate': 0.01 });
  await expect(page.getByRole('status', { name: 'Time estimate' })).toContainText('Should take');
  await app.button('Train').click();
  await app.trained();
  await expect(app.heading(/Found [1-9]\d* of \d+ concepts exactly/)).toBeVisible();
  await expect(page.getByRole('columnheader', { name: /^(Overlap|Dictionary) F1/ })).toHaveCount(2);
  await look(page, 'scores');

  await app.link('Read the errors').click();
  await app.list('Wrongly marked').click();
  await expect(app.note()).toContainText(/The model marked “.+” as \w+, and you did not/);
  await look(page, 'errors');

  await app.go('Use');
  await page.getByLabel('Note', { exact: true }).fill('the patient has cough. has no chest pain. ');
  await app.button('Find concepts').click();
  const listed = (meaning: string) => app.answer().getByRole('list', { name: meaning });
  await expect(listed('Present')).toContainText('cough');
  await expect(listed('Present')).not.toContainText('chest pain');
  await expect(listed('negated')).toContainText('chest pain');
  await look(page, 'use');

  const saved = async (format: string) => {
    await app.saved(() => app.button(format).click(), info.outputPath(format));
    return readFileSync(info.outputPath(format));
  };
  const { spans } = JSON.parse(String(await saved('JSON Lines')));
  expect(spans).toContainEqual(
    expect.objectContaining({
      text: 'chest pain',
      start: 30,
      negated: true,
      code: expect.any(String),
    }),
  );
  const [, marks] = Object.entries(unzipSync(await saved('brat'))).find(([name]) =>
    name.endsWith('.ann'),
  )!;
  expect(strFromU8(marks)).toContain('problem 30 40\tchest pain');
});
