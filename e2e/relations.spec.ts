import { readFileSync } from 'node:fs';
import { look } from './testing/look.ts';
import { expect, test } from './testing/test.ts';

test('links are drawn, edited, learned, corrected and exported', async ({ app, page }, info) => {
  const tag = (name: string) => page.locator('.tag').getByText(name, { exact: true });
  const labels = page.locator('.arc-text .label');
  const card = page.getByRole('region', { name: 'Chosen span' });
  const forPairs = page.getByText('Of marked pairs:');
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  await app.link('Try relations').click();
  await expect(labels).toHaveCount(6);
  await tag('Quit').dragTo(tag('Alcohol'));
  await expect(card.getByLabel('Link to “12 years ago”', { exact: true })).toBeVisible();
  await look(page, 'label');
  await app.button('Remove the link to “12 years ago”').click();
  await expect(labels).toHaveCount(6);

  // From "Quit", by keyboard: another value, then a link with a new name.
  await press('Escape', ']', '=');
  await expect(tag('Status: past')).toHaveCount(0);
  await press(']', '>', ']', ']', 'Enter', ':');
  await expect(card.getByRole('combobox', { name: /^Link/ }).first()).toBeFocused();
  await press('End');
  await page.keyboard.type('Beside\n');
  await expect(labels.getByText('Beside')).toHaveCount(1);
  await press('Control+z', 'Control+z', 'Control+z');
  await expect(tag('Status: past')).toBeVisible();
  await expect(labels).toHaveCount(6);

  await app.configure({ Epochs: 1 });
  await expect(forPairs).toHaveCount(0);
  await app.train();
  await expect(app.heading(/^Found \d+ of \d+ links exactly/)).toBeVisible();
  await app.train({ Method: 'baseline' });
  await look(page, 'scores');
  await app.link('Read the errors').click();
  await expect(app.note().locator('.tag.missed').first()).toBeVisible();
  await look(page, 'errors');

  await app.go('Use');
  await page.getByLabel('Note', { exact: true }).fill('Denies alcohol. Retired.');
  await app.button('Find relations').click();
  await expect(app.answer().getByRole('heading')).toHaveText('Alcohol none; Work past');
  await look(page, 'use');
  await app.button('Correct it').click();
  await tag('Status: none').click();
  await card.getByLabel('Value').selectOption('current');
  await expect(tag('Status: current')).toBeVisible();
  await app.go('Use');
  await expect(app.answer().getByRole('heading')).toHaveText('Alcohol current; Work past');
  const path = info.outputPath('events.csv');
  await app.saved(() => app.button('CSV').click(), path);
  const [, ...rows] = readFileSync(path, 'utf8').trim().split('\n');
  expect(rows).toEqual([
    expect.stringMatching(/,Alcohol,7,14,alcohol,.*Denies,current/),
    expect.stringMatching(/,Work,16,23,Retired,.*Retired,past/),
  ]);

  await app.newProject();
  const pairs = Array.from({ length: 40 }, (_, i) => {
    const [verb, label] = i % 2 ? ['raises', 'effect'] : ['beside', 'none'];
    return `A${i + 10} ${verb} B${i + 10} today,${label},0,3,11,14`;
  });
  await app.addNotes(['text,label,e1_start,e1_end,e2_start,e2_end', ...pairs].join('\n'));
  await app.button('Link concepts').click();
  await app.configure({ Method: 'baseline' });
  await expect(forPairs).toHaveCount(2);
  await app.train();
  await expect(app.heading(/links exactly, in 8 unseen pairs/)).toBeVisible();
  await app.go('Use');
  await page.getByLabel('Note', { exact: true }).fill('[Tea] raises [gin] today');
  await app.button('Find relations').click();
  await expect(labels).toHaveText('effect');
});
