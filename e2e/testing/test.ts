import { test as base } from '@playwright/test';
import { DEFAULT_CHECKPOINT } from '../../src/model/source.ts';
import { startHub, tinyBert } from '../../src/node/testing/mock-hub.ts';
import { App } from './app.ts';
import { listen, startApp, unreachableHub } from './servers.ts';

export { expect } from '@playwright/test';

interface Fixtures {
  hub: 'tiny' | 'unreachable' | 'real';
  /** For the server and the command line: the chosen Hub, and a cache of this test's own. */
  env: NodeJS.ProcessEnv;
  app: App;
}

export const test = base.extend<Fixtures>({
  hub: ['tiny', { option: true }],

  async env({ hub }, use, info) {
    if (hub === 'real') return use(process.env);
    const server =
      hub === 'tiny'
        ? await startHub({ [DEFAULT_CHECKPOINT]: tinyBert() })
        : await listen(unreachableHub);
    await use({
      ...process.env,
      BEDSIDE_CACHE: info.outputPath('cache'),
      HF_ENDPOINT: server.url,
      HF_TOKEN: '',
      no_proxy: '127.0.0.1',
    });
    await server.stop();
  },

  async baseURL({ env }, use) {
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
