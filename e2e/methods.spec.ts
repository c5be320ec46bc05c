import { taskOptions } from '../src/tasks/options.ts';
import { methodsOf } from '../src/train/methods.ts';
import { look } from './testing/look.ts';
import { notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

test('every method trains, and shows only the options that it reads', async ({ app, page }) => {
  await app.addNotes(notesCsv(15));
  await app.configure({ Epochs: 1, 'LoRA rank': 2 });
  for (const [name, method] of Object.entries(methodsOf(taskOptions.classify))) {
    await app.configure({ Method: name });
    await expect(page.getByRole('radio', { name: method.title, exact: true })).toBeChecked();
    await expect(page.getByLabel('LoRA rank')).toHaveCount(Number(method.adapter === 'lora'));
    await expect(page.getByLabel('Epochs')).toHaveCount(Number('rate' in method));
    await app.train();
    await expect(app.runs().getByRole('option').first()).toContainText(name);
  }
});

test('a template is checked as it is typed, and each label takes its words', async ({
  app,
  page,
}) => {
  await app.addNotes(notesCsv(15));
  await app.configure({ Method: 'template' });
  const template = page.getByRole('textbox', { name: 'Template' });
  await template.fill('{note} about');
  await page.getByLabel('bones', { exact: true }).fill('knee, hip');
  await page.keyboard.press('Tab');
  await expect(template).toHaveAccessibleDescription(/has no \{mask\}/);
  await expect(app.button('Train')).toBeDisabled();
  await look(page, 'template');
  await template.fill('{note} about {mask}');
  await page.getByText('The same run on the command line').click();
  await expect(page.getByLabel('Command', { exact: true })).toHaveValue(
    /--template "\{note\} about \{mask\}" --label-words "(heart; )?bones=knee, hip/,
  );
  await expect(page.getByRole('status', { name: 'Time estimate' })).toContainText('Should take');
});
