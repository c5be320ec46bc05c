/** Bridges two gaps between Playwright 1.66 and Firefox 153. It can go once they agree. */
import { readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test as base } from './test.ts';

export { expect };

/** Sent for every new context, to set the colour scheme. */
const UNKNOWN_COMMAND = 'emulation.setMediaFeaturesOverride';

export const test = base.extend({
  launchOptions: ({ launchOptions }, use, { project, workerIndex }) =>
    use({ ...launchOptions, downloadsPath: join(project.outputDir, `downloads-${workerIndex}`) }),

  async browser({ browser }, use) {
    const session = browser._connection.toImpl(browser)._browserSession;
    const send = session.send.bind(session);
    session.send = async (method: string, params: object) =>
      method === UNKNOWN_COMMAND ? {} : send(method, params);
    await use(browser);
  },

  async app({ app, launchOptions }, use) {
    const folder = launchOptions.downloadsPath!;
    // Playwright has no event for a link's download, so the file itself is awaited. Firefox keeps
    // an empty one in its place until it is whole.
    const whole = () =>
      readdirSync(folder).find(
        (name) =>
          !name.endsWith('.part') && statSync(join(folder, name), { throwIfNoEntry: false })?.size,
      );
    app.saved = async (action, path) => {
      await action();
      await expect.poll(whole).toBeDefined();
      renameSync(join(folder, whole()!), path);
    };
    await use(app);
  },
});
