import type { Page } from '@playwright/test';
import type { App } from './testing/app.ts';
import { look } from './testing/look.ts';
import { storedRecords } from './testing/storage.ts';
import { expect, test } from './testing/test.ts';

const jsonl = (notes: object[]) => notes.map((note) => `${JSON.stringify(note)}\n`).join('');
const unlabelled = (size: number) =>
  Array.from({ length: size }, (_, n) => ({
    id: `n${n}`,
    text: `${n % 2 ? 'knee and hip joint' : 'chest and heart'} pain, case ${n}`,
    metadata: { ward: n % 3 ? 'East' : 'West' },
  }));

const pane = (page: Page) => page.getByRole('region', { name: 'Note', exact: true });
const title = (page: Page) => pane(page).getByRole('heading');
const text = (page: Page) => page.getByRole('region', { name: 'Text of the note' });
const rows = (page: Page) => page.getByRole('list', { name: 'Notes found' }).getByRole('button');
const show = (page: Page, label: string) => page.getByLabel('Show').selectOption({ label });

/** @param keys typed at once; a newline is Enter */
async function open(app: App, notes: object[], keys = '') {
  await app.go('Data');
  await app.pickNotes(jsonl(notes), 'notes.jsonl');
  await expect(app.heading(/in notes.jsonl/)).toBeVisible();
  await app.go('Label');
  await expect(title(app.page)).toBeVisible();
  if (!keys) return;
  await app.page.keyboard.type(keys);
  await app.page.keyboard.press('Escape');
}

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** What the database holds of the user's changes, by position. */
async function stored(page: Page) {
  const records = (await storedRecords(page)).records.map((record) => JSON.parse(record));
  return records.filter(([[, kind]]) => kind === 'markings').map(([, marking]) => marking);
}

test('suggests, gives each of a burst of keys to its own note, and keeps the place', async ({
  app,
  page,
}) => {
  await open(app, unlabelled(40), '+heart\nbones\nother\n');
  await expect(pane(page)).toContainText('Added the class other');
  await expect(pane(page)).toContainText('Suggested');
  const suggested = await pane(page).locator('strong').innerText();
  await look(page, 'suggestion');

  await page.keyboard.type('\n123bon\n321hea\n2');
  const typed = [suggested, ...'heart bones other bones other bones heart heart bones'.split(' ')];
  await expect(page.getByText('10 of 40 labelled')).toBeVisible();
  await expect(page.getByText('2 for testing')).toBeVisible();
  for (const label of typed.toReversed()) {
    const before = await title(page).innerText();
    await press(page, 'ArrowLeft');
    await expect(title(page)).not.toHaveText(before);
    await expect(pane(page)).toContainText(`Labelled ${label}`);
  }

  const id = await title(page).innerText();
  await press(page, 'Delete', 'Control+z', 'Control+y');
  await expect(pane(page)).toContainText(`Redone: ${id}: label removed`);
  await expect(page).toHaveURL(new RegExp(`#label/${id.slice(1)}\\?`));
  await page.reload();
  await expect(title(page)).toHaveText(id);
  await expect(page.getByText('9 of 40 labelled')).toBeVisible();
  await expect(pane(page)).toContainText('Suggested');

  await page.evaluate(() => (location.hash = location.hash.replace(/\d+/, '17')));
  await expect(title(page)).toHaveText('n17');
  expect(await app.violations()).toEqual([]);
});

test('finds notes, edits classes, and gives a note several', async ({ app, page }) => {
  const notes = unlabelled(30).map((note, n) => ({
    ...note,
    label: n === 4 ? 'odd' : n % 2 ? 'bones' : 'heart',
  }));
  await open(app, notes);
  await expect(title(page)).toHaveText('Every note is labelled');
  await page.keyboard.type('/HIP  joint\n');
  await expect(rows(page)).toHaveCount(15);
  await expect(text(page).locator('mark')).toHaveText(['hip joint']);
  await page.getByLabel('Where').selectOption('West');
  await expect(rows(page)).toHaveCount(5);
  await look(page, 'search');

  await app.button('Edit').click();
  await page.getByLabel('Class', { exact: true }).selectOption('odd');
  await page.getByLabel('Merge into').selectOption('heart');
  await app.button('Merge').click();
  await expect(page.getByRole('dialog')).toContainText('Merged odd into heart in 1 note');
  await page.getByLabel('New name').fill('joints');
  await app.button('Rename').click();
  await page.getByLabel('A note can have several classes').check();
  await expect(page.getByRole('dialog')).toContainText('can now have several');
  await look(page, 'dialog');
  await press(page, 'Escape', '2');
  await expect(pane(page)).toContainText('Labelled joints, heart');
  await press(page, 'Enter', '0');
  await expect(pane(page)).toContainText('n9: none of these');

  await app.button('Clear').click();
  await show(page, 'The model disagrees');
  await expect(pane(page)).toContainText('The model says');
});

test('marks spans by keys and by mouse, in code points, and keeps relations in step', async ({
  app,
  page,
}) => {
  const opening = '👩‍⚕️ cafe\u0301 😀\r\nchest pain, nonsmoker\r\n';
  const whole = `${opening}${'more words here\r\n'.repeat(600)}😀 cough`;
  const range = (words: string) => {
    const start = [...whole.slice(0, whole.indexOf(words))].length;
    return { start, end: start + [...words].length };
  };
  const span = (words: string, label: string) => ({ ...range(words), label });
  const spans = [span('👩‍⚕️', 'Person'), span('😀', 'Sign'), span('cough', 'Sign')];
  const relations = [
    { from: 0, to: 1, label: 'has' },
    { from: 1, to: 2, label: 'then' },
  ];
  await open(app, [{ id: 'long', text: whole, spans, relations }]);
  await app.button('Review the labels').click();
  await expect(title(page)).toHaveText('long');

  await press(page, 'ArrowRight', 'Delete');
  await expect(pane(page)).toContainText('Person removed, with 1 link to it');
  await press(page, 'ArrowRight', '1', 'ArrowDown', 'Shift+ArrowRight', '2');
  await press(page, 'ArrowRight', 'Alt+Shift+ArrowLeft', 'Alt+Shift+ArrowLeft', '1');
  await expect(text(page).locator('mark')).toHaveText([
    'cafe\u0301',
    '😀',
    'chest pain',
    'nonsmok',
  ]);
  await look(page, 'spans');

  // From the last "words", in a later part of the note, to the middle of a marked word.
  await text(page).evaluate((element) => element.scrollTo(0, 1e6));
  const cough = text(page).locator('mark', { hasText: 'cough' });
  await cough.scrollIntoViewIfNeeded();
  const [from, to] = await cough.evaluate((mark) => {
    const point = (node: Node, offset: number) => {
      const caret = new Range();
      caret.setStart(node, offset);
      const { x, y, height } = caret.getBoundingClientRect();
      return [x, y + height / 2] as const;
    };
    const walker = document.createTreeWalker(mark.parentElement!, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode as Text);
    const before = nodes.findLast(({ data }) => data.includes('words'))!;
    return [point(before, before.data.lastIndexOf(' words')), point(mark.firstChild!, 3)];
  });
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
  await app.button('Sign').click();

  await expect
    .poll(() => stored(page))
    .toEqual([
      {
        spans: [
          ...spans.slice(1),
          span('cafe\u0301', 'Person'),
          span('chest pain', 'Sign'),
          span('nonsmok', 'Person'),
          span('words here\r\n😀 cou', 'Sign'),
        ],
        relations: [{ from: 0, to: 1, label: 'then' }],
      },
    ]);
});

test.describe(() => {
  test.use({ hub: 'unreachable' });

  test('labels with no base model, and says when a label was not saved', async ({
    app,
    page,
    context,
  }) => {
    await open(app, unlabelled(12), '+heart\nbones\n');
    await expect(page.getByText('Suggestions need a base model')).toBeVisible();
    await press(page, '1', 'ArrowRight');
    await expect(page.getByText('1 skipped')).toBeVisible();
    const id = await title(page).innerText();
    // The address follows the note after a moment.
    await expect(page).toHaveURL(new RegExp(`#label/${id.slice(1)}\\?`));

    const other = await context.newPage();
    await other.goto(page.url());
    await expect(title(other)).toBeVisible();
    await press(other, '2');
    await expect(other.getByText('2 of 12 labelled')).toBeVisible();
    await page.keyboard.type('111');
    await expect(pane(page).getByRole('alert')).toContainText('was not saved');
    await expect(title(page)).toHaveText(id);
    expect(await stored(page)).toHaveLength(2);
    await look(page, 'failed');
  });
});
