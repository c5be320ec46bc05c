/** `node bench/map.js`, after a build: the time between frames as the map moves with 50,000 cases on it. */
import { browser, page, site } from './harness/app.js';

const MAP_POINTS = 50_000;

const answered = () => page.getByRole('list', { name: 'Top passages' }).waitFor();

await page.goto(`${site}/#demo/triage`);
await answered();
await page.getByText('still to read').waitFor({ state: 'detached' });

// The run's own cases are repeated, at random places, in the stored findings and map.
await page.evaluate(async (count) => {
  /** @param {IDBRequest} request */
  const result = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const db = await result(indexedDB.open('bedside'));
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
const frames = await page.locator('canvas').evaluate(async (canvas) => {
  const context = /** @type {HTMLCanvasElement} */ (canvas).getContext('2d');
  if (!context) throw new Error('The map has no context.');
  const put = context.putImageData.bind(context);
  let drawn = 0;
  context.putImageData = (/** @type {ImageData} */ image) => {
    drawn++;
    put(image, 0, 0);
  };
  const times = [];
  for (let frame = 0; frame <= 240; frame++) {
    canvas.dispatchEvent(
      new KeyboardEvent('keydown', { key: frame % 2 ? 'ArrowLeft' : 'ArrowRight', bubbles: true }),
    );
    times.push(await new Promise(requestAnimationFrame));
    // A key within the frame would cancel its drawing.
    await new Promise((resolve) => setTimeout(resolve));
  }
  if (drawn < times.length - 1) throw new Error(`Only ${drawn} frames were drawn.`);
  return times
    .slice(1)
    .map((time, i) => time - times[i])
    .sort((a, b) => a - b);
});
const [median, slow] = [0.5, 0.95].map((share) =>
  frames[Math.floor(share * frames.length)].toFixed(1),
);
console.log(
  `Moving a map of ${MAP_POINTS} cases: median frame ${median} ms, 95th percentile ${slow} ms`,
);
await browser.close();
process.exit();
