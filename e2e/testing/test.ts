import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test as base } from '@playwright/test';
import { INDEX_FILE, SITE_CHECKPOINTS } from '../../src/model/site-index.ts';
import { DEFAULT_CHECKPOINT } from '../../src/model/source.ts';
import { startHub, tinyBert } from '../../src/node/testing/mock-hub.ts';
import { App } from './app.ts';
import { listen, startApp, unreachableHub } from './servers.ts';

export { expect } from '@playwright/test';

interface Fixtures {
  hub: 'tiny' | 'unreachable' | 'real';
  /** For the server and the command line: the chosen Hub, and a cache that begins empty. */
  env: NodeJS.ProcessEnv;
  app: App;
}

interface WorkerFixtures {
  /** Starting a server takes most of a CPU-second, so tests that keep its `env` share this one. */
  usual: { env: NodeJS.ProcessEnv; url(): Promise<string>; emptyCache(): Promise<void> };
}

export const test = base.extend<Fixtures, WorkerFixtures>({
  hub: ['tiny', { option: true }],

  usual: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures from this pattern.
    async ({}, use, { project, workerIndex }) => {
      const hub = await startHub({ [DEFAULT_CHECKPOINT]: tinyBert() });
      const cache = join(project.outputDir, `cache-${workerIndex}`);
      const env = {
        ...process.env,
        BEDSIDE_CACHE: cache,
        HF_ENDPOINT: hub.url,
        HF_TOKEN: '',
        no_proxy: '127.0.0.1',
      };
      let server: Awaited<ReturnType<typeof startApp>> | undefined;
      await use({
        env,
        url: async () => (server ??= await startApp(env)).url,
        async emptyCache() {
          // A download that the test left running must end first, or it would fail the next test's.
          const index = `${server?.url}/${SITE_CHECKPOINTS}/${DEFAULT_CHECKPOINT}/${INDEX_FILE}`;
          if (server) await base.expect.poll(async () => (await fetch(index)).status).toBe(200);
          rmSync(cache, { recursive: true, force: true });
        },
      });
      server?.stop();
      hub.stop();
    },
    { scope: 'worker' },
  ],

  async env({ hub, usual }, use) {
    if (hub === 'real') return use(process.env);
    const broken = hub === 'unreachable' ? await listen(unreachableHub) : undefined;
    await use(broken ? { ...usual.env, HF_ENDPOINT: broken.url } : usual.env);
    await broken?.stop();
    await usual.emptyCache();
  },

  async baseURL({ env, usual }, use) {
    if (env === usual.env) return use(await usual.url());
    const server = await startApp(env);
    await use(server.url);
    server.stop();
  },

  async app({ page }, use) {
    const app = new App(page);
    await page.goto('./');
    await use(app);
    base.expect(app.uncaught).toEqual([]);
  },
});
