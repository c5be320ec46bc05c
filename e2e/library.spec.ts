/** The browser library, with no bundler. install.package.spec.ts gives it to Vite. */
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, type Request } from '@playwright/test';
import { DEFAULT_CHECKPOINT } from '../src/model/source.ts';
import { libraryExamples } from '../src/node/testing/examples.ts';
import { TINY_BERT } from '../src/node/testing/mock-hub.ts';
import { staticHost } from './testing/hosts.ts';
import { MARKER, notesCsv } from './testing/notes.ts';
import { expectNothingSent } from './testing/requests.ts';
import { SITE } from './testing/servers.ts';

const PAGE = `<!doctype html><meta charset="utf-8">
<script type="importmap">{"imports": {"bedside/browser": "./bedside/index.js"}}</script>
<script type="module" src="main.js"></script>`;

test("runs its page's example, stops a job, and explains mistakes", async ({ page }, info) => {
  const site = info.outputPath('site');
  mkdirSync(site);
  cpSync(join(SITE, '../browser'), join(site, 'bedside'), { recursive: true });
  cpSync(TINY_BERT, join(site, 'checkpoints', DEFAULT_CHECKPOINT), { recursive: true });
  const files = { 'index.html': PAGE, 'notes.csv': notesCsv(20), ...libraryExamples() };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(site, name), text);
  const host = await staticHost(site);
  const requests: Request[] = [];
  page.context().on('request', (request) => requests.push(request));
  try {
    await page.goto(host.secure);
    await expect(page.locator('body')).toHaveText(/^heart: [\d.]+$/);
    await expect(page).toHaveTitle('100%');

    const outcomes = await page.evaluate(async () => {
      const { openEngine, readDocuments, UserError } = await import('bedside/browser');
      const { documents } = await readDocuments('notes.csv');
      const engine = await openEngine({ device: 'cpu' });
      const failure = (error) => (error instanceof UserError ? error.message : error);
      const [early, late] = [new AbortController(), new AbortController()];
      const training = engine.train(
        'classify',
        documents,
        { epochs: 1000 },
        {
          signal: late.signal,
          onProgress: ({ loss }) => loss && late.abort(),
        },
      );
      const waiting = engine.embed(['a'], undefined, { signal: early.signal }).catch(failure);
      early.abort('unwanted');
      const { summary } = await training;
      const missing = await engine.embed(['a'], 'absent').catch(failure);
      const cutOff = engine.embed(['a']).catch(failure);
      engine.close();
      return [summary.report.ending, await waiting, missing, await cutOff];
    });
    expect(outcomes).toEqual([
      'stopped',
      'unwanted',
      'This site cannot supply the base model absent.',
      'The engine is closed; open a new one.',
    ]);
    expectNothingSent(requests, host.secure, MARKER);
  } finally {
    await host.stop();
  }
});
