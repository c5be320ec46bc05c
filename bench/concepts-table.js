/**
 * `npm run bench:concepts-table`: in the built app, counts the concepts of 100,000 notes, and times
 * what a user then does. The notes are pieces of MTSamples.
 */
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { browser, button, choose, data, go, page, site } from './harness/app.js';

const [NOTES, CHARACTERS] = [100_000, 500];

const bedside = await import(new URL('../dist/node/index.js', import.meta.url).href);
const file = await bedside.openDataFile(join(data, 'mtsamples/train.csv'));
let all = '';
for await (const { text } of file.documents()) all += `${text}\n`;
const lines = Array.from({ length: NOTES }, (_, id) => {
  const start = Math.floor((id / NOTES) * (all.length - CHARACTERS));
  return JSON.stringify({ id, text: all.slice(start, start + CHARACTERS) });
});
const folder = await mkdtemp(join(tmpdir(), 'bedside-'));
await writeFile(join(folder, 'notes.jsonl'), lines.join('\n'));

await page.goto(`${site}/#data`);
await choose('Choose files', join(folder, 'notes.jsonl'));
await button('Find concepts').click();
await rm(folder, { recursive: true });

/**
 * @param {string} name
 * @param {() => Promise<unknown>} act
 * @param {import('@playwright/test').Locator} result
 */
async function time(name, act, result) {
  const began = performance.now();
  await act();
  await result.first().waitFor();
  console.log(`${name}: ${((performance.now() - began) / 1000).toFixed(2)} s`);
}

const mentions = page.getByRole('region', { name: 'Mentions' });
await time('Open Concepts', () => go('Concepts'), page.getByText('Marked by the lexicon'));
await time('Check a note', () => page.keyboard.press('Enter'), page.getByText('1 to learn from'));
await time('Count every note', () => go('Table'), page.getByText(/^1–50 of .* concepts/));
const search = () => page.getByLabel('Search the concepts').fill('chest pain');
await time('Search', search, page.getByText(/^\s*\d+ concepts?$/));
await time('List mentions', () => button('chest pain').click(), mentions.getByRole('link'));
await go('Notes');
await page.getByText('Marked by the lexicon').waitFor();
await page.keyboard.press('Enter');
await time('Count again after a note is checked', () => go('Table'), button('chest pain'));
await browser.close();
process.exit();
