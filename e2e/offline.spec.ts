import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { test as bare, type Page } from '@playwright/test';
import { App } from './testing/app.ts';
import {
  copySite,
  expect,
  offlineStatus,
  savedForOffline,
  staticHost,
  test,
} from './testing/hosts.ts';
import { NEW_NOTE, notesCsv } from './testing/notes.ts';
import { SITE } from './testing/servers.ts';

const SCRIPT_BUDGET = 200_000;

const isIsolated = (page: Page) => page.evaluate(() => crossOriginIsolated).catch(() => undefined);

const cachedPaths = (page: Page) =>
  page.evaluate(async () => {
    const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = (await Promise.all(opened.map((cache) => cache.keys()))).flat();
    return requests.map(({ url }) => new URL(url).pathname).sort();
  });

/** A copy of the built app on a host that sends no headers. */
const hosted = bare.extend<{ site: string; host: Awaited<ReturnType<typeof staticHost>> }>({
  serviceWorkers: 'allow',
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures from this pattern.
  site: ({}, use, info) => use(copySite(info.outputPath('site'))),
  async host({ site }, use) {
    const host = await staticHost(site);
    await use(host);
    await host.stop();
  },
});

test.describe('with the network off after the first load', () => {
  test.use({ host: 'no network' });

  test('trains, reloads and predicts, with only its own files cached', async ({ app, page }) => {
    await app.addNotes(notesCsv(20));
    await app.train({ Epochs: 1, Device: 'cpu', Threads: 2 });
    await expect(app.device()).toContainText('2 threads');
    const before = await app.predict(NEW_NOTE);
    await page.reload();
    expect(await app.predict(NEW_NOTE)).toEqual(before);

    const built = readdirSync(SITE, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => `/${relative(SITE, join(parentPath, name))}`)
      .map((path) => path.replaceAll(sep, '/'))
      .filter((path) => !path.startsWith('/checkpoints/'));
    expect(await cachedPaths(page)).toEqual(built.sort());
  });
});

hosted('gets threads and the policy on a host without headers', async ({ page, host }) => {
  const app = new App(page);
  await page.goto(host.secure);
  await expect.poll(() => isIsolated(page), { timeout: 30_000 }).toBe(true);
  await savedForOffline(page);
  const devtools = await page.context().newCDPSession(page);
  expect((await devtools.send('Page.getAppManifest')).errors).toEqual([]);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

  await host.stop();
  await app.addNotes(notesCsv(20));
  await app.configure({ Device: 'cpu', Threads: 2 });
  await expect(app.device()).toContainText('2 threads');
  expect(await app.engineWorker().evaluate(() => fetch('data:,').catch(() => 'blocked'))).toBe(
    'blocked',
  );
});

hosted('does not reload a page that has been used', async ({ page, host }) => {
  let release!: () => void;
  host.holds.set('service-worker.js', new Promise((resolve) => (release = resolve)));
  await page.goto(host.secure);
  await page.getByRole('heading', { level: 1 }).click();
  release();
  await expect(offlineStatus(page)).toContainText('on several cores, once reloaded');
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  expect(await isIsolated(page)).toBe(false);
  await page.reload();
  expect(await isIsolated(page)).toBe(true);
});

/** Turns the site into a later release, in which the Models screen's chunk has gone. */
function release(site: string) {
  const read = (file: string) => readFileSync(join(site, file), 'utf8');
  const digest = (kind: string, text: string, as: 'hex' | 'base64') =>
    createHash(kind).update(text).digest(as);
  const chunk = readdirSync(join(site, 'assets')).find((file) => /^models-screen.*js$/.test(file))!;
  const before = read('index.html');
  const after = before.replace('</head>', '<meta name="later"></head>');
  renameSync(join(site, 'assets', chunk), join(site, 'assets', 'renamed.js'));
  writeFileSync(join(site, 'index.html'), after);
  const worker = read('service-worker.js')
    .replace(chunk, 'renamed.js')
    .replace(digest('md5', before, 'hex'), digest('md5', after, 'hex'))
    .replace(digest('sha256', before, 'base64'), digest('sha256', after, 'base64'));
  writeFileSync(join(site, 'service-worker.js'), worker);
}

hosted('an update waits until no open tab needs the old files', async ({ page, host, site }) => {
  const isLater = (tab: Page) => tab.locator('meta[name=later]');
  await page.goto(host.secure);
  await expect.poll(() => isIsolated(page), { timeout: 30_000 }).toBe(true);
  await savedForOffline(page);

  release(site);
  const other = await page.context().newPage();
  await other.goto(host.secure);
  await other.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  for (const tab of [page, other]) {
    await expect(offlineStatus(tab)).toContainText('A new version is ready');
  }
  await other.reload();
  await expect(offlineStatus(other)).toContainText('A new version is ready');
  await expect(isLater(other)).toHaveCount(0);
  await new App(page).go('Models');
  await expect(page.getByRole('table', { name: 'Base models' })).toBeVisible();

  // This page is outside the worker's scope, so it does not hold the old version open.
  await page.close();
  await other.goto(new URL('/elsewhere', host.secure).href);
  const isWaiting = async (scope: string) =>
    Boolean((await navigator.serviceWorker.getRegistration(scope))!.waiting);
  await expect.poll(() => other.evaluate(isWaiting, host.secure), { timeout: 60_000 }).toBe(false);
  await other.goto(host.secure);
  await expect(isLater(other)).toHaveCount(1);
  await savedForOffline(other);
  expect((await cachedPaths(other)).join()).not.toMatch(/models-screen[^,]*\.js/);
});

hosted('keeps no copy of a site that lacks a file', async ({ page, host, site }) => {
  rmSync(join(site, 'icons', 'maskable-512.png'));
  let release!: () => void;
  host.holds.set('service-worker.js', new Promise((resolve) => (release = resolve)));
  await page.goto(host.secure);
  await expect(offlineStatus(page)).toContainText('Saving');
  release();
  await expect(offlineStatus(page)).toHaveText('');
  expect(await page.evaluate(() => navigator.serviceWorker.controller)).toBeNull();
});

hosted('the first screen needs under 200 KB of compressed script', async ({ page, host, site }) => {
  // Without a service worker, whatever the host is asked for is for the page and its workers.
  await page.goto(host.plain);
  // The list of projects comes last, from the project worker.
  await expect(page.getByRole('region', { name: 'Your projects' })).toContainText('None yet');
  const scripts = [...new Set(host.served)].filter((file) => file.endsWith('.js'));
  const sizes = scripts.map((file) => gzipSync(readFileSync(join(site, file))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`The first screen fetches ${total} bytes of gzipped script.`);
  expect(total, scripts.map((file, i) => `${file} ${sizes[i]}`).join('\n')).toBeLessThan(
    SCRIPT_BUDGET,
  );
});

bare('a double-clicked index.html explains what to do', async ({ page }, info) => {
  await page.goto(pathToFileURL(join(SITE, 'index.html')).href);
  expect(await page.getByText('Did you double-click index.html?').isVisible()).toBe(true);
  await expect(page.getByText('on any web server')).toBeVisible();
  await page.screenshot({ path: info.outputPath('file.png') });
});

hosted.describe('with scripts switched off', () => {
  hosted.use({ javaScriptEnabled: false });

  hosted('explains what to do', async ({ page, host }) => {
    await page.goto(host.plain);
    await expect(page.getByRole('heading', { name: 'JavaScript is switched off' })).toBeVisible();
  });
});
