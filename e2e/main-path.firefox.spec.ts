import { writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { topicNotes } from '../src/tasks/testing/notes.ts';
import { expect, test as base } from './testing/firefox.ts';
import { savedForOffline } from './testing/hosts.ts';
import { runCommand, startApp } from './testing/servers.ts';

const NOTES = topicNotes(45, 0, 9);
const CLASSES = ['heart', 'joints', 'skin'];
const BY_KEY = 6;
const OPENING = '😀 cafe\u0301\r\n';
const NEW_NOTE = 'pain in the left knee and hip after a fall';

const test = base.extend<{ server: Awaited<ReturnType<typeof startApp>> }>({
  serviceWorkers: 'allow',
  async server({ env }, use) {
    const server = await startApp(env);
    await use(server);
    server.stop();
  },
  baseURL: ({ server }, use) => use(server.url),
  // As on a slow link, the first visit's service worker comes only once work is under way.
  async page({ page }, use) {
    await page.addInitScript(() => {
      const { serviceWorker } = navigator;
      if (!serviceWorker || serviceWorker.controller) return;
      const register = serviceWorker.register.bind(serviceWorker);
      const released = new Promise((resolve) => addEventListener('release', resolve));
      serviceWorker.register = (url) => released.then(() => register(url));
    });
    await use(page);
  },
});

test('adds notes, labels, trains, answers as the command line does, and reloads offline', async ({
  app,
  page,
  env,
  server,
}, info) => {
  const pane = page.getByRole('region', { name: 'Note', exact: true });
  const title = pane.getByRole('heading');
  const text = page.getByRole('region', { name: 'Text of the note' });

  const rows = NOTES.map(({ id, text, label }, i) => ({
    id,
    text: OPENING + text,
    label: i < BY_KEY ? '' : label,
  }));
  await app.addNotes(Papa.unparse(rows));
  await app.go('Label');
  await expect(pane).toContainText('Suggested');
  for (let done = 0; done < BY_KEY; done++) {
    const id = await title.innerText();
    await page.keyboard.press(String(CLASSES.indexOf(NOTES[Number(id)].label) + 1));
    await expect(title).not.toHaveText(id);
  }
  await expect(title).toHaveText('Every note is labelled');

  await app.button('Text spans').click();
  await expect(title).toHaveText(/^\d+$/);
  const id = Number(await title.innerText());
  await page.keyboard.type('+Sign\n');
  await page.keyboard.press('Escape');
  const words = NOTES[id].text.split(' ').slice(1, 4).join(' ');
  const { left, right, y } = await text.evaluate((element, words) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.textContent!.includes(words));
    const node = walker.currentNode as Text;
    const range = new Range();
    range.setStart(node, node.data.indexOf(words));
    range.setEnd(node, range.startOffset + words.length);
    const { left, right, top, height } = range.getBoundingClientRect();
    return { left, right, y: top + height / 2 };
  }, words);
  await page.mouse.move(left, y);
  await page.mouse.down();
  await page.mouse.move(right, y, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.press('1');
  await expect(text.locator('mark')).toHaveText([words]);
  await expect(page).toHaveURL(new RegExp(`#label/${id}\\?`));
  const marked = page.url();

  // Only a run in int8 reaches the kernels that differ from one runtime to another.
  await app.train({ Epochs: 2, Threads: 2, Precision: 'int8', 'Blend with the baseline': 'never' });
  await expect(app.device()).toContainText('CPU, 2 threads');
  await expect(app.heading(/Gave the right label to \d+ of \d+/)).toBeVisible();
  await expect(page.getByRole('img', { name: /Loss went from/ })).toBeVisible();
  const model = info.outputPath('model.zip');
  await app.download(model);

  const answer = await app.predict(NEW_NOTE);
  const note = info.outputPath('note.txt');
  writeFileSync(note, NEW_NOTE);
  const printed = JSON.parse(await runCommand(env, 'predict', model, note, '--precision', 'int8'));
  expect(answer.label).toBe(printed.label);
  for (const label of CLASSES) {
    expect(Math.abs(answer.percents.get(label)! - 100 * printed.scores[label])).toBeLessThan(2);
  }

  await page.evaluate(() => dispatchEvent(new Event('release')));
  await savedForOffline(page);
  // Until it has activated, no screen can load.
  const state = () => page.evaluate(() => navigator.serviceWorker.controller?.state);
  await expect.poll(state, { timeout: 15_000 }).toBe('activated');

  server.stop();
  await page.reload();
  expect(await app.predict(NEW_NOTE)).toEqual(answer);
  await page.evaluate((address) => location.assign(address), marked);
  await expect(text.locator('mark')).toHaveText([words]);
});
