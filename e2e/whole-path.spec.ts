/** From unlabelled notes to exported answers, with no use of the mouse, on each kind of host. */
import { readFileSync } from 'node:fs';
import type { Locator } from '@playwright/test';
import Papa from 'papaparse';
import { topicNotes } from '../src/tasks/testing/notes.ts';
import { expect, HOSTS, test } from './testing/hosts.ts';

const NOTES = topicNotes(90, 0, 9);
const INBOX = topicNotes(12, 1, 9);
const CLASSES = ['heart', 'joints', 'skin'];
const TO_LABEL = 60;
const MOST_TABS = 60;

const unlabelled = (name: string, notes: typeof NOTES) => ({
  name,
  mimeType: 'text/csv',
  buffer: Buffer.from(Papa.unparse(notes.map(({ id, text }) => ({ id: `n${id}`, text })))),
});

for (const host of HOSTS) {
  test.describe(host, () => {
    test.use({ host });

    test('label, train, check, use and export by keyboard', async ({ app, page }, info) => {
      const { keyboard } = page;
      const enter = async (target: Locator) => {
        await expect(target).toBeEnabled();
        for (let presses = 0; presses < MOST_TABS; presses++) {
          if (await target.evaluate((element) => element === document.activeElement)) break;
          await keyboard.press('Tab');
        }
        await expect(target).toBeFocused();
        await keyboard.press('Enter');
      };
      const choose = async (file: ReturnType<typeof unlabelled>) => {
        const chooser = page.waitForEvent('filechooser');
        await enter(app.button('Choose files'));
        await (await chooser).setFiles(file);
      };

      await enter(app.link('Start from my own notes'));
      await choose(unlabelled('notes.csv', NOTES));
      await enter(page.getByRole('link', { name: /Continue to Label/ }));

      const note = page.getByRole('region', { name: 'Note', exact: true });
      await expect(note.getByRole('heading')).toBeVisible();
      await keyboard.type(`+${CLASSES.join('\n')}\n`);
      await keyboard.press('Escape');
      await expect(note).toContainText('Suggested');
      for (let done = 1; done <= TO_LABEL; done++) {
        const id = await note.getByRole('heading').innerText();
        await keyboard.press(String(CLASSES.indexOf(NOTES[Number(id.slice(1))].label) + 1));
        await expect(note.getByRole('heading')).not.toHaveText(id);
      }
      await expect(page.getByText(`${TO_LABEL} of ${NOTES.length} labelled`)).toBeVisible();

      await enter(page.getByRole('main').getByRole('link', { name: /Train/ }));
      await expect(page.getByRole('status', { name: 'Time estimate' })).toContainText('about');
      await enter(app.button('Train'));
      await app.trained();
      await expect(app.heading(/Gave the right label to \d+ of \d+/)).toBeVisible();

      await enter(app.link('Try it on a note'));
      await choose(unlabelled('inbox.csv', INBOX));
      await expect(page.getByText(`Download ${INBOX.length} answers`)).toBeVisible();
      await expect(app.note().locator('mark').first()).toBeVisible();
      const path = info.outputPath('answers.csv');
      await app.saved(() => enter(app.button('CSV')), path);

      const { data } = Papa.parse<Record<string, string>>(readFileSync(path, 'utf8').trim(), {
        header: true,
      });
      expect(data.map(({ id }) => id)).toEqual(INBOX.map(({ id }) => `n${id}`));
      expect(data.filter(({ label }, i) => label === INBOX[i].label).length).toBeGreaterThan(9);
      expect(await app.violations()).toEqual([]);
    });
  });
}
