/**
 * `npm run bench:explore`: in the built app, lays out 50,000 notes with synthetic embeddings, and
 * times the frames as the map is panned, zoomed and selected from. It fails if one in 20 is dropped.
 */
import { openDatabases } from '../scripts/site-databases.js';
import { browser, button, choose, go, page, site } from './harness/app.js';
import { timeFrames } from './harness/frames.js';

const [NOTES, LABELS, WIDTH] = [50_000, 13, 384];
const FRAMES = 120;
const LOOPS = 4;
/** Between one frame and two, at 60 a second. */
const SLOWEST_P95 = 25;

const rows = Array.from({ length: NOTES }, (_, i) => `Synthetic note ${i},Label ${i % LABELS}`);
const buffer = Buffer.from(['text,label', ...rows].join('\n'));
await page.goto(`${site}/#data`);
await choose('Choose files', { name: 'notes.csv', mimeType: 'text/csv', buffer });
await page.getByRole('heading', { name: /notes in notes.csv/ }).waitFor();
await go('Explore');
// This stores the base model, under whose hash the embeddings go.
await button('Draw the map').click();
await page.getByRole('progressbar', { name: 'Reading the notes' }).waitFor();
await button('Stop').click();
await button('Draw the map').waitFor();

await (
  await openDatabases(page)
).evaluate(
  async ([main, { db }], [notes, labels, width]) => {
    /** @param {IDBRequest} request */
    const result = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const keys = (/** @type {IDBDatabase} */ of, /** @type {string} */ name) =>
      result(of.transaction(name).objectStore(name).getAllKeys());
    const [[[hash]], [project]] = [await keys(main.db, 'checkpoints'), await keys(db, 'projects')];
    const noise = () => new Float32Array(width).map(() => Math.random() - 0.5);
    // Each label is a sheet of its own, with noise in every direction.
    const sheets = Array.from({ length: labels }, () => [noise(), noise(), noise()]);
    const change = db.transaction('records', 'readwrite');
    for (let i = 0; i < notes; i++) {
      const [centre, across, down] = sheets[i % labels];
      const [a, b] = [2 * Math.random() - 1, 2 * Math.random() - 1];
      const raw = noise().map((own, j) => own + centre[j] + a * across[j] + b * down[j]);
      const length = Math.sqrt(raw.reduce((sum, value) => sum + value * value, 0));
      const key = [project, 'embeddings', `${hash}/${i}`];
      change.objectStore('records').put(
        raw.map((value) => value / length),
        key,
      );
    }
    await new Promise((resolve) => (change.oncomplete = resolve));
  },
  [NOTES, LABELS, WIDTH],
);

/** @param {string} name @param {() => Promise<unknown>} work */
async function time(name, work) {
  const began = performance.now();
  await work();
  console.log(`${name}: ${((performance.now() - began) / 1000).toFixed(1)} s`);
}

const canvas = page.locator('canvas');
await time(`Load ${NOTES} embeddings, lay them out and draw them`, async () => {
  await button('Draw the map').click();
  await canvas.waitFor();
});
await time('Search by meaning', async () => {
  await page.getByLabel('Search by meaning').fill('chest pain');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: '50 notes nearest' }).waitFor();
});
await button('Clear').click();

/** @template T @param {number} length @param {(turn: number) => T} make Is given 0 to 2π. */
const round = (length, make) => Array.from({ length }, (_, i) => make((2 * Math.PI * i) / length));
/** @param {object[]} moves @param {object} start */
const drag = (moves, start = {}) => [
  { type: 'pointerdown', ...start },
  ...moves.map((move) => ({ type: 'pointermove', ...move })),
  { type: 'pointerup' },
];
const pan = drag(round(FRAMES, (turn) => ({ movementX: turn < Math.PI ? 2 : -2 })));
const zoom = round(FRAMES, (turn) => ({ type: 'wheel', deltaY: turn < Math.PI ? -20 : 20 }));
const loops = round(LOOPS, (aside) => {
  const corners = round(FRAMES / LOOPS, (turn) => ({
    x: 0.5 + 0.1 * Math.cos(aside) + 0.35 * Math.cos(turn),
    y: 0.5 + 0.1 * Math.sin(aside) + 0.35 * Math.sin(turn),
    movementX: 10,
  }));
  return drag(corners, { ...corners[0], shiftKey: true });
}).flat();

const results = {
  Panning: await timeFrames(canvas, pan, FRAMES),
  Zooming: await timeFrames(canvas, zoom, FRAMES),
  Selecting: await timeFrames(canvas, loops, LOOPS),
  'Zooming with a selection': await timeFrames(canvas, zoom, FRAMES),
};
console.log(await page.getByRole('heading', { name: /notes chosen/ }).innerText());
console.table(results);
await page.screenshot({ path: 'test-results/explore.png' });
await browser.close();
process.exit(Object.values(results).some(({ p95 }) => p95 > SLOWEST_P95) ? 1 : 0);
