/** A kit with a model of every task, on the least of hosts and then with no network. */
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { openEngine, saveModel, taskOptions } from 'bedside';
import { TINY_BERT, writeRepo } from '../src/node/testing/mock-hub.ts';
import { markedNotes } from '../src/tasks/concepts/testing/notes.ts';
import { tinyAnswerer } from '../src/tasks/qa/testing/checkpoint.ts';
import { sitedNotes } from '../src/tasks/qa/testing/notes.ts';
import { topicNotes } from '../src/tasks/testing/notes.ts';
import { App } from './testing/app.ts';
import { savedForOffline, staticHost } from './testing/hosts.ts';
import { look } from './testing/look.ts';
import { expectNothingSent } from './testing/requests.ts';
import { runCommand } from './testing/servers.ts';
import { storedRecords } from './testing/storage.ts';

test.use({ serviceWorkers: 'allow' });

const NOTES = `id,text
a,the patient has chest pain and has no fever. review in clinic for scan
b,pain in left knee after fall. Blasts are 12% of cells. blood test and cough`;
const LEXICON = 'term,code,label\nchest pain,W1,problem\nfever,W2,problem\ncough,W3,problem';

const linkedNotes = (count: number) =>
  markedNotes(count, 0, 2).map((note) => ({
    ...note,
    relations: [{ from: 0, to: 1, label: 'then' }],
  }));

const lessons = (answerer: string) => ({
  classify: [topicNotes(24), {}],
  triage: [topicNotes(36), {}],
  concepts: [markedNotes(24), { epochs: 8, learningRate: 0.02 }],
  relations: [linkedNotes(24), { epochs: 20, learningRate: 0.005 }],
  qa: [sitedNotes(12), { model: answerer }],
  features: [
    [],
    { model: answerer, pack: 'haematology', shots: 0, answerThreshold: 0, classThreshold: 0 },
  ],
});

/** The same, but for the last places of numbers. */
function near(value: unknown): unknown {
  if (typeof value === 'number') return expect.closeTo(value, 2);
  if (Array.isArray(value)) return value.map(near);
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, near(each)]));
}

const lines = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test("gives the command line's answers offline, and refuses changed files", async ({
  page,
}, info) => {
  const path = (name: string) => info.outputPath(name);
  const tasks = lessons(writeRepo(path('answerer'), await tinyAnswerer()));
  expect(Object.keys(tasks).sort()).toEqual(Object.keys(taskOptions).sort());
  const engine = await openEngine({ device: 'cpu', threads: 1 });
  try {
    for (const [task, [notes, options]] of Object.entries(tasks)) {
      const usual = { model: TINY_BERT, holdout: 0, ...(task !== 'features' && { epochs: 1 }) };
      await saveModel(
        (await engine.train(task, notes, { ...usual, ...options })).files,
        path(task),
      );
    }
  } finally {
    engine.close();
  }
  writeFileSync(path('notes.csv'), NOTES);
  writeFileSync(path('ward.csv'), LEXICON);
  const lexicon = ['--lexicon', path('ward.csv')];
  const flags = ['--out', path('kit'), '--weights', 'int8', '--json', ...lexicon];
  const kit = JSON.parse(
    await runCommand(process.env, 'kit', ...Object.keys(tasks).map(path), ...flags),
  );
  const bases = kit.bases.map(({ name }) => join(path('kit'), 'checkpoints', name));
  expect(bases).toHaveLength(2);

  const host = await staticHost(path('kit'));
  const app = new App(page);
  try {
    // The service worker waits, so that it neither reloads the page nor keeps a good copy.
    let release!: () => void;
    host.holds.set('service-worker.js', new Promise((resolve) => (release = resolve)));
    for (const file of [
      join(bases[0], 'rounded.safetensors'),
      join(path('kit'), kit.models[0].file),
    ]) {
      const bytes = readFileSync(file);
      writeFileSync(
        file,
        bytes.map((byte, i) => (i === bytes.length - 1 ? byte ^ 1 : byte)),
      );
      await (page.url() === host.secure ? app.button('Try again').click() : page.goto(host.secure));
      await expect(app.alert()).toContainText(new RegExp(`${basename(file)}.* has been changed`));
      writeFileSync(file, bytes);
    }
    if (!process.env.CI) await page.screenshot({ path: path('refused.png') });
    release();
    await app.button('Try again').click();
    await savedForOffline(page);
  } finally {
    await host.stop();
  }
  await page.context().setOffline(true);
  await page.reload();

  for (const [task, [, { model }]] of Object.entries(tasks)) {
    const own = ['--model', bases[model ? 1 : 0], '--device', 'cpu', '--threads', '1'];
    const printed = runCommand(
      process.env,
      'predict',
      path(task),
      path('notes.csv'),
      ...own,
      ...(task === 'concepts' ? lexicon : []),
    );
    await page.getByLabel('Model', { exact: true }).selectOption({ label: task });
    if (task === 'classify') await app.pick('Choose files', path('notes.csv'));
    else await app.button('Answer the rest').click();
    await expect(page.getByText('Download 2 answers')).toBeVisible();
    await expect(app.button('JSON Lines')).toBeEnabled();
    await app.saved(() => app.button('JSON Lines').click(), path(`${task}.jsonl`));
    // A class's download names its file, and leaves out what only triage's queue shows.
    const theirs = lines(await printed).map((row) =>
      'scores' in row
        ? { id: row.id, label: row.label, scores: row.scores, review: row.review }
        : row,
    );
    expect(lines(readFileSync(path(`${task}.jsonl`), 'utf8')), task).toMatchObject(near(theirs));
    if (task === 'concepts') expect(await printed).toContain('"code":"W');
    if (task === 'relations') expect(await printed).toContain('"label":"then"');
    if (task === 'classify') await look(page, 'kit');
    else if (!process.env.CI) await page.screenshot({ path: path(`${task}.png`) });
  }
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await page.getByLabel('Model', { exact: true }).selectOption({ label: 'classify' });
  await app.button('About this model').click();
  await expect(page.getByRole('dialog')).toContainText('heart, joints, skin');
  await look(page, 'about');
  expectNothingSent(app.requests, host.secure, 'chest');
  expect(await storedRecords(page)).toMatchObject({ projects: [], records: [] });
  expect(app.uncaught).toEqual([]);
});
