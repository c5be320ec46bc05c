/** `node bench/map.js`, after a build: the time between frames as the map moves with 50,000 cases on it. */
import { openDatabases } from '../scripts/site-databases.js';
import { browser, page, site } from './harness/app.js';
import { timeFrames } from './harness/frames.js';

const MAP_POINTS = 50_000;

const answered = () => page.getByRole('list', { name: 'Top passages' }).waitFor();

await page.goto(`${site}/#demo/triage`);
await answered();
await page.getByText('still to read').waitFor({ state: 'detached' });

// The run's own cases are repeated, at random places, in the stored findings and map.
await (
  await openDatabases(page)
).evaluate(async ([, { db }], count) => {
  /** @param {IDBRequest} request */
  const result = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const records = db.transaction('records', 'readwrite').objectStore('records');
  const keys = /** @type {string[][]} */ (await result(records.getAllKeys()));
  const [project, , run] = keys.find(([, kind]) => kind === 'findings') ?? [];
  const findings = await result(records.get([project, 'findings', run]));
  const cases = Array.from({ length: count }, (_, i) => findings.cases[i % findings.cases.length]);
  records.put({ ...findings, cases }, [project, 'findings', run]);
  await result(
    records.put(Float32Array.from({ length: 2 * count }, Math.random), [project, 'maps', run]),
  );
}, MAP_POINTS);
await page.reload();
await answered();
await page.keyboard.press('s');
const keys = Array.from({ length: 241 }, (_, i) => ({
  type: 'keydown',
  key: i % 2 ? 'ArrowLeft' : 'ArrowRight',
}));
const { median, p95 } = await timeFrames(page.locator('canvas'), keys, keys.length - 1);
console.log(
  `Moving a map of ${MAP_POINTS} cases: median frame ${median} ms, 95th percentile ${p95} ms`,
);
await browser.close();
process.exit();
