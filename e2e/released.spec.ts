/**
 * One fictional project with every kind of record, as released versions stored and exported it. Never
 * remake a fixture. The database's test leaves both in `test-results`, as this version writes them, to
 * be kept as the fixtures of a new version.
 */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { readProject } from '../src/app/project/file/project-file.ts';
import { App } from './testing/app.ts';
import { dumpDatabases, loadDatabases } from './testing/database-dump.ts';
import { storedRecords } from './testing/storage.ts';
import { expect, test } from './testing/test.ts';

const fixture = (name = '') => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const named = (start: string) => readdirSync(fixture()).filter((file) => file.startsWith(start));

function recordsOf(path: string) {
  const monitor = { onProgress() {}, signal: new AbortController().signal };
  return readProject(new File([readFileSync(path)], path), '', monitor);
}

async function become(app: App, kind: string) {
  await app.go('Data');
  await app.button(kind).click();
  await expect(app.button(kind)).toHaveAttribute('aria-pressed', 'true');
}

/** Every record is there, and then each screen makes sense of its own. */
async function expectWhole(app: App) {
  const { page } = app;
  const row = (words: string) => page.getByRole('row').filter({ hasText: words });
  const [notes, file] = ['notes.jsonl', 'format.bedside'].map((n) => test.info().outputPath(n));
  await expect(app.heading('109 notes in clinic.jsonl')).toBeVisible();
  await app.saved(() => app.button('Download the notes').click(), notes);
  expect(JSON.parse(readFileSync(notes, 'utf8').split('\n')[0])).toMatchObject({
    text: 'Aspirin eased the left knee pain.',
    label: 'treats',
    spans: [
      { start: 0, end: 7, label: 'treatment' },
      { start: 18, end: 32, label: 'problem' },
    ],
    relations: [{ from: 0, to: 1, label: 'treats' }],
  });
  await app.go('Start');
  await page
    .getByRole('listitem', { name: 'clinic' })
    .getByRole('button', { name: 'Export' })
    .click();
  await app.saved(() => app.button('Save the file').click(), file);
  expect(await recordsOf(file)).toMatchObject(await recordsOf(fixture('format-3.bedside')));

  await app.go('Train');
  await app.link('Compare settings').click();
  await expect(app.heading(/2 of 10 trials/)).toBeVisible();

  await become(app, 'Triage referrals');
  await expect(app.heading(/33 of 39 referrals/)).toBeVisible();
  await expect(row('discharged within 10 days')).toContainText('3');
  await app.go('Triage');
  await expect(app.rows()).toHaveText([/0035.*joints\s*93%/s, /0036.*skin\s*98%/s]);
  await page.getByRole('button', { name: 'Decided 1' }).click();
  await expect(app.rows()).toHaveText([/0034.*skin/s]);

  await become(app, 'Find concepts');
  await app.go('Concepts');
  await expect(page.getByLabel(/Also learn from/)).toBeChecked();
  await app.link('Table').click();
  // From the lexicon, a decision on a phrase, and a correction.
  for (const name of [/^zedol/, /^wobbles/, /^takes/i]) {
    await expect(page.getByRole('button', { name })).toBeVisible();
  }
  await app.link('Lexicons').click();
  await page.getByLabel('Text to try').fill('Sans fever.');
  await expect(row('fever')).toContainText('negated');

  await become(app, 'Sort notes');
  await app.go('Use');
  await expect(app.runs().getByRole('option')).toHaveText([/^Run 3/, /^Haematology/, /^Run 1/]);
  await app.runs().selectOption({ index: 2 });
  const { label, percents } = await app.predict('knee and hip fracture after a fall');
  expect([label, percents.get('joints')]).toEqual(['joints', expect.closeTo(99.1, 0)]);
}

for (const name of named('format-')) {
  test(`the project file ${name} opens whole`, async ({ app }) => {
    await app.link('Open a project file').click();
    await app.pick('Choose a project file', fixture(name));
    await expectWhole(app);
  });
}

test.describe(() => {
  // So that the base model can come only from the database.
  test.use({ hub: 'unreachable' });

  for (const name of named('database-')) {
    test(`the database ${name} opens whole`, async ({ page }, info) => {
      const app = new App(page);
      await page.goto('icon.svg');
      await loadDatabases(page, readFileSync(fixture(name)));
      await page.goto('./');
      await app.link('clinic').click();
      writeFileSync(info.outputPath('database.json.br'), await dumpDatabases(page));
      await expectWhole(app);

      await become(app, 'Pathology features');
      await app.go('Features');
      await expect(page.getByRole('row', { name: 'own2' }).getByRole('gridcell')).toHaveText([
        /21\s*✓/,
        /Knee\s*✓/,
      ]);

      await become(app, 'Sort notes');
      await app.go('Train');
      await app.button('Resume the run').click();
      await expect(page.getByRole('img', { name: /Loss went from/ })).toBeVisible();
      await app.button('Stop').click();
      await app.trained();

      await app.go('Start');
      await app.button('Delete…').click();
      await app.button('Delete').click();
      await expect(page.getByText('None yet.')).toBeVisible();
      expect(await storedRecords(page)).toMatchObject({ projects: [], records: [] });
      expect(app.uncaught).toEqual([]);
    });
  }
});
