/** What stays in the files of a browser's profile, where other tests' contexts keep all in memory. */
import { mkdirSync } from 'node:fs';
import { markersUnder } from '../src/node/testing/markers.ts';
import { MARK, PLANTED, plantedFile } from '../src/tasks/testing/planted.ts';
import { App } from './testing/app.ts';
import { notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

test('a deleted project leaves no trace on the disk, and another outlives a restart', async ({
  playwright,
  browserName,
  launchOptions,
  baseURL,
}, info) => {
  const profile = info.outputPath('profile');
  mkdirSync(profile, { recursive: true });
  const visit = async (work: (app: App) => Promise<void>) => {
    const options = { ...launchOptions, baseURL };
    const context = await playwright[browserName].launchPersistentContext(profile, options);
    try {
      const app = new App(await context.newPage());
      await app.page.goto('./');
      await work(app);
    } finally {
      await context.close();
    }
  };

  await visit(async (app) => {
    await app.addNotes(notesCsv(5));
    await app.newProject();
    await app.pickNotes(plantedFile(Object.values(PLANTED.classify)[0]), `${MARK}file.jsonl`);
    await expect(app.heading(`notes in ${MARK}file.jsonl`)).toBeVisible();
    await app.train({ Method: 'baseline' });
  });
  expect(Object.values(markersUnder(profile)).flat()).toContain(`${MARK}text`);

  await visit(async (app) => {
    const planted = app.page.getByRole('listitem', { name: MARK });
    await planted.getByRole('button', { name: 'Delete…' }).click();
    await app.button('Delete').click();
    await expect(planted).toBeHidden();
    await app.link('notes').click();
    await expect(app.heading('10 notes in notes.csv')).toBeVisible();
  });
  expect(markersUnder(profile)).toEqual({});
});
