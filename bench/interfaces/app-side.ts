/** The built app in Chromium: a saved model is opened on Results, and given files on Use. */
import { readFile } from 'node:fs/promises';
import { count } from '../../src/count.ts';
import { timed } from '../shared/timed.ts';
import { FIRST } from './inputs.ts';
import { tab } from './scripts.ts';
import { parseLines, type Side } from './side.ts';

export const app: Side = {
  title: 'App',
  async install({ zip }) {
    const { page, site, choose, go } = await tab();
    await page.goto('about:blank');
    await page.goto(`${site}/#data`);
    await choose('Choose files', FIRST.file);
    await page.waitForURL(/project=/);
    await go('Results');
    await choose('Open a saved model', zip);
    await page.getByRole('heading', { name: 'Keep or share this model' }).waitFor();
    await go('Use');
  },
  async start() {
    const { page, button } = await tab();
    await page.reload();
    await page.evaluate(untilShown, 'Choose files');
    return {
      async answer({ file, notes }) {
        if (await button('Clear the list').isVisible()) {
          await button('Clear the list').click();
          await button('Delete').click();
          await button('Clear the list').waitFor({ state: 'detached' });
        }
        const chooser = page
          .getByRole('region', { name: 'Notes to answer' })
          .locator('[type=file]');
        const { seconds } = await timed(() =>
          Promise.all([
            page.evaluate(untilShown, `Download ${count(notes.length, 'answer')} as`),
            chooser.first().setInputFiles(file),
          ]),
        );
        const [saved] = await Promise.all([
          page.waitForEvent('download'),
          button('JSON Lines').click(),
        ]);
        return { seconds, value: parseLines(await readFile(await saved.path(), 'utf8')) };
      },
    };
  },
};

/** Runs in the page, because Playwright's own waits look only twice a second. Ends with the frame that shows the words. */
function untilShown(words: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const observer = new MutationObserver(look);
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    look();
    function look(): void {
      const failure = document.querySelector('[role=alert]')?.textContent;
      if (!failure && !document.body.textContent.includes(words)) return;
      observer.disconnect();
      if (failure) reject(new Error(failure));
      else requestAnimationFrame(() => setTimeout(resolve));
    }
  });
}
