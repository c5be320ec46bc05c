/** The places from which the app is served. Choose one with `test.use({ host })`. */
import { cpSync, readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { DEFAULT_CHECKPOINT } from '../../src/model/source.ts';
import { INTRANET } from './intranet.ts';
import { listen, runCommand, SITE, startApp } from './servers.ts';
import { expect, test as base } from './test.ts';

export { expect };

export const HOSTS = ['the local server', 'no network', 'plain HTTP'] as const;

const SUB_PATH = '/tools/bedside/';

/** All that a browser insists on. Everything else goes out as a web page, as a poor host's might. */
const TYPES: Record<string, string> = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

export function copySite(folder: string) {
  cpSync(SITE, folder, { recursive: true });
  return folder;
}

/** The least of hosts: a sub-path, no headers, no ranges, and index.html for any unknown path. */
export async function staticHost(folder: string) {
  const served: string[] = [];
  /** By file, what its response waits for. */
  const holds = new Map<string, Promise<void>>();
  const server = await listen(async ({ url = '' }, response) => {
    const { pathname } = new URL(url, 'http://site');
    if (!pathname.startsWith(SUB_PATH)) return void response.writeHead(404).end('Not found');
    const asked = pathname.slice(SUB_PATH.length);
    served.push(asked);
    await holds.get(asked);
    const path = join(folder, asked);
    const file = statSync(path, { throwIfNoEntry: false })?.isFile()
      ? path
      : join(folder, 'index.html');
    response.writeHead(200, { 'Content-Type': TYPES[extname(file)] ?? 'text/html' });
    response.end(readFileSync(file));
  });
  let stopped: Promise<void> | undefined;
  return {
    secure: `${server.url}${SUB_PATH}`,
    plain: `http://${INTRANET}:${server.port}${SUB_PATH}`,
    served,
    holds,
    stop: () => (stopped ??= server.stop()),
  };
}

export const offlineStatus = (page: Page) => page.getByRole('status', { name: 'Offline use' });

export async function savedForOffline(page: Page) {
  await expect(offlineStatus(page)).toContainText('saved for use offline');
}

interface Fixtures {
  host: (typeof HOSTS)[number];
  server: { url: string; stop(): unknown };
}

/** On every host, `app` begins on the Start screen with the default base model within reach. */
export const test = base.extend<Fixtures>({
  host: ['the local server', { option: true }],

  serviceWorkers: 'allow',

  async server({ host, env }, use, info) {
    const site = host === 'plain HTTP' && copySite(info.outputPath('site'));
    await runCommand(env, 'pull', DEFAULT_CHECKPOINT, ...(site ? ['--site', site] : []));
    const server = site
      ? await staticHost(site).then(({ plain, stop }) => ({ url: plain, stop }))
      : await startApp(env);
    await use(server);
    await server.stop();
  },

  baseURL: ({ server }, use) => use(server.url),

  async app({ app, host, page, server }, use) {
    expect(await page.evaluate(() => isSecureContext)).toBe(host !== 'plain HTTP');
    if (host === 'no network') {
      await savedForOffline(page);
      // The server goes too, because the browser's switch may not reach every worker.
      await server.stop();
      await page.context().setOffline(true);
    }
    await use(app);
  },
});
