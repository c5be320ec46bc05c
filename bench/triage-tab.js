/**
 * `npm run bench:triage-tab`: in the built app with the default model, trains on a 50,000-token
 * history taken whole, answers another, and adds a letter to it.
 * It fails if the tab passes 1.5 GB. Linux only, since peak memory is read from /proc.
 */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import Papa from 'papaparse';
import { browser, button, choose, data, go, page, site } from './harness/app.js';

const TOKENS = 50_000;
const MAX_MEGABYTES = 1500;
const [TEAMS, SHORT_CASES] = [5, 4];

const bedside = await import(new URL('../dist/node/index.js', import.meta.url).href);
const source = await (await bedside.nodeHost()).checkpoint(bedside.DEFAULT_CHECKPOINT);
const tokenizer = await bedside.loadTokenizer(source);
/** @type {{ text: string, label: string }[]} */
const pool = [];
for await (const note of (
  await bedside.openDataFile(join(data, 'mtsamples/train.csv'))
).documents()) {
  pool.push(note);
}

/** @type {object[]} */
const notes = [];
/** @type {object[]} */
const referrals = [];
/**
 * @param {string} patient
 * @param {string} team empty for a referral that waits
 * @param {string[]} texts
 */
function refer(patient, team, texts) {
  for (const [days, text] of texts.entries()) {
    notes.push({
      patient,
      date: new Date(Date.UTC(2024, 0, -days)).toISOString().slice(0, 10),
      text,
    });
  }
  referrals.push({ patient, team, referral_date: '2024-01-01', bedside_split: 'train' });
}

const teams = [...new Set(pool.map(({ label }) => label))].slice(0, TEAMS);
for (const team of teams) {
  for (const [i, { text }] of pool
    .filter(({ label }) => label === team)
    .slice(0, SHORT_CASES)
    .entries()) {
    refer(`${team} ${i}`, team, [text.slice(0, 500)]);
  }
}
for (const [patient, team] of [
  ['trained', teams[0]],
  ['waiting', ''],
]) {
  const texts = [];
  let tokens = 0;
  while (tokens < TOKENS) {
    texts.push(pool.pop()?.text ?? '');
    tokens += tokenizer.encode(texts.at(-1)).ids.length;
  }
  refer(patient, team, texts);
  console.log(`The ${patient} history: ${tokens} tokens in ${texts.length} notes`);
}

/** High-water marks in MB: of the tab's process, which holds its workers, and of all Chromium's, summed. */
async function peaks() {
  const session = await browser.newBrowserCDPSession();
  const found = { tab: 0, all: 0 };
  for (const { id, type } of (await session.send('SystemInfo.getProcessInfo')).processInfo) {
    const status = await readFile(`/proc/${id}/status`, 'utf8');
    const megabytes = Number(/VmHWM:\s*(\d+) kB/.exec(status)?.[1]) * 1.024e-3;
    found.all += megabytes;
    if (type === 'renderer') found.tab = Math.max(found.tab, megabytes);
  }
  return found;
}

/**
 * @param {string} name
 * @param {() => Promise<unknown>} action
 */
async function measure(name, action) {
  const start = performance.now();
  await action();
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const { tab, all } = await peaks();
  console.log(
    `${name}: ${seconds} s; peak so far ${tab.toFixed(0)} MB (all processes: ${all.toFixed(0)})`,
  );
  if (!(tab > 0 && tab <= MAX_MEGABYTES)) process.exitCode = 1;
}

/**
 * @param {string} name
 * @param {object[]} rows
 */
const csv = (name, rows) => ({
  name,
  mimeType: 'text/csv',
  buffer: Buffer.from(Papa.unparse(rows)),
});
const answered = () => page.getByRole('list', { name: 'Top passages' }).waitFor();

await page.goto(`${site}/#data`);
await measure('Read both tables', async () => {
  await choose('Choose files', csv('notes.csv', notes));
  await choose('Add a referrals table', csv('referrals.csv', referrals));
  await button('Add these referrals').click();
  await page.getByRole('heading', { name: /can be learned from/ }).waitFor();
});

await go('Train');
await page.getByText('Advanced').click();
for (const [title, value] of [
  ['Tokens sampled per history', 2 * TOKENS],
  ['Epochs', 1],
]) {
  await page.getByLabel(String(title), { exact: true }).fill(String(value));
  await page.keyboard.press('Tab');
}
await measure('Train for one epoch', async () => {
  await button('Train').click();
  await page.getByRole('heading', { name: 'Keep or share this model' }).waitFor();
});
await measure('Answer, with evidence', () => go('Triage').then(answered));

await button('New referral').click();
await page.getByLabel('Referral letter').fill('Knee pain after a fall, with a torn meniscus.');
await page.getByLabel('Patient ID').fill('waiting');
await measure('Answer again, with one more note', async () => {
  await button('Add to the queue').click();
  await page.getByRole('region', { name: 'History' }).getByText('Pasted letter').waitFor();
  await answered();
});

await browser.close();
process.exit();
