/** Takes notes with markers and markup in them through every task's screens, and then deletes them. */
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { taskOptions, type TaskName } from 'bedside';
import { KINDS } from '../src/app/kinds.ts';
import { DEFAULT_CHECKPOINT } from '../src/model/source.ts';
import { markersIn } from '../src/node/testing/markers.ts';
import { startHub, tinyBert } from '../src/node/testing/mock-hub.ts';
import { ANSWERING_CHECKPOINT } from '../src/tasks/qa/options.ts';
import { tinyAnswerer } from '../src/tasks/qa/testing/checkpoint.ts';
import { MARK, MARKUP, PLANTED, plantedFile } from '../src/tasks/testing/planted.ts';
import { App } from './testing/app.ts';
import { savedForOffline } from './testing/hosts.ts';
import { expectNothingSent } from './testing/requests.ts';
import { storedElsewhere, storedRecords } from './testing/storage.ts';
import { expect, test as base } from './testing/test.ts';

const PROJECT = `=<img src=x>${MARK}file`;
const SHOWN = MARKUP.slice(0, MARKUP.indexOf('\x1b'));

const test = base.extend({
  async env({ env }, use) {
    const hub = await startHub({
      [DEFAULT_CHECKPOINT]: tinyBert(),
      [ANSWERING_CHECKPOINT]: await tinyAnswerer(),
    });
    await use({ ...env, HF_ENDPOINT: hub.url });
    hub.stop();
    expect(JSON.stringify(hub.requests)).toContain(ANSWERING_CHECKPOINT);
    expect(markersIn(JSON.stringify(hub.requests))).toEqual([]);
  },
});
test.use({ serviceWorkers: 'allow' });

async function addNotes(app: App, task: TaskName) {
  await app.newProject();
  const [notes] = Object.values(PLANTED[task]);
  await app.pickNotes(plantedFile(notes), `${PROJECT}.jsonl`);
  // The app then asks whether the ward is the label.
  if (!notes[0].label) {
    await app.page.getByLabel('Label', { exact: true }).selectOption('None');
    await app.button('Use these columns').click();
  }
  await expect(app.heading(`notes in ${PROJECT}.jsonl`)).toBeVisible();
  const choice = app.button(KINDS[task]!.title);
  await choice.click();
  await expect(choice).toHaveAttribute('aria-pressed', 'true');
}

async function downloaded(app: App, action: () => Promise<void>) {
  const path = test.info().outputPath('download');
  await app.saved(action, path);
  return readFileSync(path);
}

async function deleteProject(app: App, warning = 'cannot be undone') {
  await app.go('Start');
  await app.button('Delete…').click();
  await expect(app.page.getByRole('dialog')).toContainText(warning);
  await app.button('Delete').click();
  await expect(app.page.getByText('None yet.')).toBeVisible();
}

async function adapt(app: App, name: string) {
  await app.button('Adapt the model').click();
  await expect(app.page.getByRole('region', { name, exact: true })).toBeVisible();
}

/** Leaves the newest base model as a version that did not record its project would have. */
function forgetOrigin(page: Page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((end) => (request.onsuccess = () => end(request.result)));
    const db = await done(indexedDB.open('bedside'));
    const store = db.transaction('checkpoints', 'readwrite').objectStore('checkpoints');
    const [newest] = (await done(store.getAll())).sort((a, b) => b.saved - a.saved);
    await done(store.put({ ...newest, learnedFrom: undefined }, [newest.hash, newest.name]));
    db.close();
  });
}

test('no marker leaves, markup stays text, and deleting leaves nothing', async ({
  app,
  page,
  context,
  baseURL,
}) => {
  const heard: string[] = [];
  context.on('console', (message) => heard.push(message.text()));
  page.on('framenavigated', (frame) => heard.push(frame.url()));
  page.on('dialog', (dialog) => void dialog.accept());
  await savedForOffline(page);
  const atFirst = await storedElsewhere(page);
  expect(atFirst).toMatchObject({ keys: [], buckets: [], cookies: '', files: [] });
  expect(atFirst.cached).not.toEqual([]);

  /** @param shown what proves that the screen has drawn the user's text */
  const inspect = async (shown = PROJECT) => {
    await expect(page.locator('body')).toContainText(shown);
    heard.push(await page.title());
    // The browser writes what is typed in any other field to its own files.
    const remembered = 'textarea:not([autocomplete=off], [readonly])';
    await expect(page.locator(`img[src=x], ${remembered}`)).toHaveCount(0);
  };
  const expectNothingLeft = async () => {
    const { checkpoints, chunks, ...rest } = await storedRecords(page);
    expect(rest).toMatchObject({ projects: [], records: [] });
    expect(markersIn(JSON.stringify(rest))).toEqual([]);
    const names = [...checkpoints, ...chunks].map((record) => JSON.parse(record)[0][1]);
    const general = [DEFAULT_CHECKPOINT, ANSWERING_CHECKPOINT];
    expect(names.filter((name) => !general.includes(name))).toEqual([]);
    expect(await storedElsewhere(page)).toEqual(atFirst);
  };

  for (const task of Object.keys(taskOptions) as TaskName[]) {
    await test.step(task, async () => {
      await addNotes(app, task);
      await inspect(SHOWN);
      const { steps } = KINDS[task]!;
      await app.go(steps[0]);
      if (task === 'features') {
        await page.getByRole('checkbox', { name: /Haematology/ }).check();
        await page.getByRole('checkbox', { name: /Breast/ }).uncheck();
        await app.button('Read the reports').click();
        await page.getByRole('gridcell').first().click();
        await inspect(SHOWN);
        await app.button('Download').click();
        await page.getByLabel('Row numbers in place of ids').check();
        for (const button of ['CSV', 'The model']) {
          expect(markersIn(await downloaded(app, () => app.button(button).click()))).toEqual([]);
        }
        await app.button('Close').click();
      } else {
        await inspect(SHOWN);
        await app.train({ Epochs: 1 });
        await inspect();
        const model = await downloaded(app, () => app.link('Download the model').first().click());
        expect(markersIn(model)).toEqual([]);
        const views = page.getByRole('navigation', { name: 'Views of the results' });
        for (const view of await views.getByRole('link').all()) {
          await view.click();
          await expect(view).toHaveAttribute('aria-current', 'true');
          await inspect();
        }
        await app.go(steps.at(-1)!);
        if (steps.includes('Use')) {
          const buffer = Buffer.from(plantedFile(Object.values(PLANTED[task])[0].slice(0, 2)));
          await app.pick('Choose files', { name: `${PROJECT}.jsonl`, mimeType: '', buffer });
          await expect(page.getByText('Download 2 answers')).toBeVisible();
          await inspect(SHOWN);
          const table = String(await downloaded(app, () => app.button('CSV').click()));
          expect(markersIn(table)).toContain(MARK + (task === 'qa' ? 'question' : 'id'));
          expect(table).not.toMatch(/(^|,)"?=/m);
        } else await inspect();
      }
      expect(markersIn((await storedRecords(page)).records.join())).toContain(`${MARK}text`);
      await deleteProject(app);
      await expectNothingLeft();
    });
  }

  await test.step('a map, a sweep, adapted base models and a kit', async () => {
    await addNotes(app, 'classify');
    await app.go('Explore');
    await app.button('Draw the map').click();
    await expect(page.getByRole('list', { name: 'Key to the map' })).toContainText(SHOWN);
    await inspect();

    await app.configure({ Epochs: 1 });
    await app.link('Compare settings').click();
    await page.getByLabel('Most trials').fill('1');
    await page.keyboard.press('Tab');
    await app.button('Start the sweep').click();
    await expect(page.getByText('The budget is spent')).toBeVisible();
    const report = await downloaded(app, () => app.button('Download the report').click());
    expect(markersIn(report)).toEqual([]);

    await app.go('Models');
    await app.link('Adapt a model to your notes').click();
    await page.getByText('Advanced').click();
    await page.getByLabel('Head warm-up').fill('1');
    await page.getByRole('textbox', { name: 'Steps' }).fill('1');
    await page.keyboard.press('Tab');
    await adapt(app, 'all-MiniLM-L6-v2 adapted');
    await forgetOrigin(page);
    await adapt(app, 'all-MiniLM-L6-v2 adapted (2)');
    await app.button('Train from it').first().click();
    await app.train({ Epochs: 1 });
    await app.go('Share');
    const kit = await downloaded(app, () => app.button('Download the kit').click());
    expect(markersIn(kit)).toEqual([]);
  });

  await test.step('deleted from another tab, while training', async () => {
    await app.configure({ Epochs: 1000, 'Batch size': 1 });
    expect(await page.getByLabel('Command').inputValue()).not.toMatch(/[<=]|zqx/);
    const other = new App(await context.newPage());
    await other.page.goto('./');
    await app.button('Train').click();
    await expect.poll(async () => (await storedRecords(page)).records.join()).toContain('runState');
    await deleteProject(other, 'adapted (2)');
    await expect(page.getByText('That project is not in this browser')).toBeVisible();
    expect(markersIn(await page.content())).toEqual([]);
    await expectNothingLeft();
  });

  expectNothingSent(app.requests, baseURL!, MARK);
  // What an element made of the markup would ask for.
  expect(app.requests.map((request) => request.url())).not.toContain(`${baseURL}/x`);
  expect(heard.join()).toContain('#results/errors?project=');
  expect(markersIn(heard.join('\n'))).toEqual([]);

  await test.step('each of those searches can find a marker', async () => {
    await page.evaluate(async (mark) => {
      console.log(mark);
      sessionStorage.setItem(mark, '');
      await navigator.storageBuckets.open(mark);
      document.cookie = mark;
      await (await navigator.storage.getDirectory()).getFileHandle(mark, { create: true });
      await (await caches.open('other')).put(mark, new Response());
      await fetch(mark);
    }, MARK);
    const found = Object.values(await storedElsewhere(page)).map((own) => markersIn(String(own)));
    expect(found).toEqual(Array(5).fill([MARK]));
    await expect.poll(() => markersIn(heard.join('\n'))).toEqual([MARK]);
    await expect.poll(() => app.requests.map((own) => own.url()).join()).toContain(MARK);
    expect(() => expectNothingSent(app.requests, baseURL!, MARK)).toThrow(MARK);
  });
});
