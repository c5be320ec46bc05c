import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { DEFAULT_CHECKPOINT } from '../src/model/source.ts';
import { TINY_BERT } from '../src/node/testing/mock-hub.ts';
import { staticHost } from './testing/hosts.ts';
import { notesCsv } from './testing/notes.ts';
import { SITE } from './testing/servers.ts';

test("when the library's worker dies, its calls fail and a new engine resumes", async ({
  page,
}, info) => {
  const site = info.outputPath('site');
  cpSync(join(SITE, '../browser'), site, { recursive: true });
  cpSync(TINY_BERT, join(site, 'checkpoints', DEFAULT_CHECKPOINT), { recursive: true });
  writeFileSync(join(site, 'index.html'), '<!doctype html>');
  writeFileSync(join(site, 'notes.csv'), notesCsv(10));
  const host = await staticHost(site);
  try {
    await page.goto(host.secure);
    await page.exposeFunction('killWorker', () =>
      page.workers()[0].evaluate(() => void setTimeout(() => self.close())),
    );
    const outcomes = await page.evaluate(async (script) => {
      const { openEngine, readDocuments, UserError } = await import(script);
      const { documents } = await readDocuments('notes.csv');
      const failure = (error) => (error instanceof UserError ? error.message : error);
      const [device, options] = [{ device: 'cpu' }, { epochs: 2 }];
      const engine = await openEngine(device);
      let resume;
      const onState = async (state) => {
        resume = state;
        await globalThis.killWorker();
        await new Promise(() => {});
      };
      const during = await engine.train('classify', documents, options, { onState }).catch(failure);
      const after = await engine.embed(['a']).catch(failure);
      const next = await openEngine(device);
      const { summary } = await next.train('classify', documents, options, { resume });
      return [during, after, summary.labels];
    }, `${host.secure}index.js`);
    const died = "Bedside's worker has stopped unexpectedly; open a new engine.";
    expect(outcomes).toEqual([died, died, ['bones', 'heart']]);
  } finally {
    await host.stop();
  }
});
