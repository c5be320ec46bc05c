import type { Page } from '@playwright/test';
import { Random } from '../src/random.ts';
import type { App } from './testing/app.ts';
import { look } from './testing/look.ts';
import { expect, test } from './testing/test.ts';

const MARKUP = '<b>skin</b>';
const TOPICS = {
  heart: ['chest', 'heart', 'pulse', 'pressure'],
  ['__proto__']: ['knee', 'hip', 'bone', 'joint'],
  [MARKUP]: ['rash', 'itch', 'mole', 'eczema'],
};

/** Notes from the East say nothing of their label, and every 30th of the others is labelled wrongly. */
function clinicCsv() {
  const random = new Random(1);
  const labels = Object.keys(TOPICS);
  const rows = Array.from({ length: 400 }, (_, i) => {
    const topic = random.below(3);
    const site = ['North', 'South', 'West', 'East'][i % 4];
    const words = site === 'East' ? ['seen', 'today'] : Object.values(TOPICS)[topic];
    const wrong = i % 30 === 0;
    const text = `${random.shuffled(words).join(' ')} in clinic ${wrong ? 'slip' : 'case'}${i}`;
    const label = labels[(topic + +wrong) % 3];
    return `${text},${label},${site},${20 + random.below(70)},V-${i}\n`;
  });
  return `text,label,site,age,visit\n${rows.join('')}`;
}

async function view(page: Page, name: string) {
  const link = page.getByRole('navigation', { name: 'Views of the results' }).getByText(name);
  await link.press('Enter');
  await expect(link).toHaveAttribute('aria-current');
}

async function expectSound(app: App) {
  await expect(app.page.getByText('Working…')).toHaveCount(0);
  await expect(app.page.locator('main b')).toHaveCount(0);
  await look(app.page, /#([^?]*)/.exec(app.page.url())![1].replaceAll('/', '-'));
}

test('every view of a run, by keyboard, with labels that stay text', async ({
  app,
  page,
}, info) => {
  await app.addNotes(clinicCsv());
  await app.train({ Method: 'baseline' });
  const verdict = await app.heading(/Gave the right label/).innerText();
  const [right, n] = verdict.match(/\d+/g)!.map(Number);

  await test.step('a cell opens its notes', async () => {
    await view(page, 'Errors');
    await expect(app.button(`Read all ${n - right} errors`)).toBeVisible();
    const grid = page.getByRole('grid');
    await grid.getByRole('button').first().focus();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('ArrowRight');
    const cell = grid.getByRole('button').nth(4);
    await expect(cell).toBeFocused();
    await page.keyboard.press('Enter');
    await expect(app.rows().first()).toHaveAttribute('aria-setsize', await cell.innerText());
    await page.keyboard.press('ArrowDown');
    // The list draws only the rows in view, so the second is found by its own number.
    const second = app.rows().and(page.locator('[aria-posinset="2"][aria-selected=true]'));
    await expect(app.note()).toContainText(await second.locator('.text').innerText());
    await expect(app.note()).toContainText(/The model said.*\s+\S+ >?[\d.]+% likely/);
    await expectSound(app);
    await page.keyboard.press('Escape');
    await expect(cell).toBeFocused();
    await expectSound(app);
  });

  await test.step('a wrong label is changed, kept and restored', async () => {
    await view(page, 'Labels to check');
    await expect(app.note()).toContainText('slip');
    const labelled = app.note().locator('header p');
    const before = await labelled.innerText();
    const suggested = await app.note().locator('dd strong').last().innerText();
    const open = parseInt(await app.heading(/may be labelled wrongly/).innerText());
    await page.keyboard.type('ck');
    await expect(app.heading(`${open - 2} notes may be`)).toBeVisible();

    await page.reload();
    await expect(app.rows().nth(1)).toContainText('kept as');
    await app.rows().first().click();
    await expect(labelled).toHaveText(suggested);
    await expectSound(app);
    await page.keyboard.press('u');
    await expect(labelled).toHaveText(before);
    await expect(app.heading(`${open - 1} notes may be`)).toBeVisible();
  });

  await test.step('the uneven site is found, and the place is kept', async () => {
    await view(page, 'Groups');
    const by = page.getByLabel('Group the test notes by');
    await expect(by.getByRole('option')).toHaveText(['site', 'age', 'Length in characters']);
    await expect(page.getByText(/Where site is/)).toHaveText([/East, it was right on \d+ of/]);
    await expectSound(app);
    await by.selectOption('age');
    await expect(app.heading('No gap here is beyond chance')).toBeVisible();
    await page.reload();
    await expect(page.getByRole('rowheader', { name: /^\d+ to \d+$/ })).toHaveCount(4);
    await page.goBack();
    await expect(page.getByRole('rowheader', { name: 'East' })).toBeVisible();
  });

  await test.step('runs are named and compared', async () => {
    await view(page, 'Compare runs');
    await expect(app.heading('Only one run so far')).toBeVisible();
    await app.train({ Method: 'baseline', 'Notes per label': 1 });
    await page.getByLabel('Name of the run').fill(MARKUP);
    await view(page, 'Compare runs');
    await expect(app.heading('Run 1 is right more often')).toBeVisible();
    await expect(page.getByRole('row', { name: 'Notes per label 1 default' })).toBeVisible();
    await page.reload();
    await expect(page.getByRole('rowheader', { name: MARKUP })).toBeVisible();
    await expectSound(app);
    await view(page, 'Learning curve');
    await expect(app.heading('Too few labels to draw a curve')).toBeVisible();
    await look(app.page, 'no-curve');
    await app.runs().selectOption({ index: 1 });
  });

  await test.step('the plots break no policy', async () => {
    await expect(page.getByRole('img').locator('circle').nth(1)).toBeVisible();
    await expectSound(app);
    await view(page, 'Confidence');
    await expect(app.heading(/When it said .*, it was right \d+ of \d+ times/)).toBeVisible();
    await expect(app.heading(new RegExp(`caught \\d+ of ${n - right} errors`))).toBeVisible();
    await expect(page.getByRole('img').locator('circle').first()).toBeVisible();
    await expectSound(app);
    expect(await app.violations()).toEqual([]);
  });

  await test.step('a saved model has counts but no notes', async () => {
    await view(page, 'Overview');
    await app.download(info.outputPath('model.zip'));
    await app.pick('Open a saved model', info.outputPath('model.zip'));
    await expect(app.runs().getByRole('option')).toHaveCount(3);
    await view(page, 'Errors');
    await expect(page.getByRole('table', { name: 'Confusion matrix' })).toBeVisible();
    await view(page, 'Labels to check');
    await expect(app.heading('This model came without its notes')).toBeVisible();
    await look(app.page, 'no-findings');
    await view(page, 'Compare runs');
    await expect(app.heading('These runs share no test notes')).toBeVisible();
    await look(app.page, 'nothing-shared');
  });
});

test('a multi-label model has counts by label that open their notes', async ({ app, page }) => {
  const random = new Random(2);
  const lines = Array.from({ length: 150 }, (_, i) => {
    const topics = Object.entries(TOPICS).filter(() => random.uniform() < 0.4);
    // Every fifth note is silent about its first label.
    const words = topics.slice(i % 5 === 0 ? 1 : 0).flatMap(([, own]) => own);
    return JSON.stringify({
      text: `${words.join(' ')} case${i}`,
      labels: topics.map(([label]) => label),
    });
  });
  await app.pickNotes(lines.join('\n'), 'notes.jsonl');
  await expect(app.heading(/150 notes/)).toBeVisible();
  await app.train({ Method: 'baseline' });
  await expect(app.heading(/Gave exactly the right labels to \d+ of/)).toBeVisible();

  await view(page, 'Errors');
  const missed = page
    .getByRole('grid')
    .getByRole('button', { name: /^Missed .*: [1-9]/ })
    .first();
  const label = /^Missed (.*):/.exec((await missed.getAttribute('aria-label'))!)![1];
  await missed.press('Enter');
  await expect(app.rows()).toHaveCount(Number(await missed.innerText()));
  await expect(app.note().locator('dl > div').first()).toContainText(label);
  await expect(app.note().locator('dl > div').last()).not.toContainText(label);
  await page.keyboard.press('Escape');
  await expectSound(app);
  await app.predict(Object.values(TOPICS).flat().join(' '));
  await expect(app.answer().getByRole('checkbox', { checked: true }).nth(1)).toBeVisible();
  await look(page, 'use');
});
