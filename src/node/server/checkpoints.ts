/** Passes Hub checkpoints to the app, whose policy forbids it to reach the Hub itself. */
import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { isUserError } from '../../errors.ts';
import { findCached } from '../hub/cache.ts';
import { pullCheckpoint } from '../hub/pull.ts';

interface Download {
  /** Resolves at the first bytes, or at the end if none come. */
  readonly begun: Promise<void>;
  progress: { received: number; total: number };
  failure?: Error;
}

/** A failure waits this long for a poll to collect it, so that a later visit tries afresh. */
const FAILURE_LIFE_MS = 10_000;

export function checkpointRoutes(): Hono {
  const downloads = new Map<string, Download>();

  function startDownload(name: string): Download {
    let begin!: () => void;
    const download: Download = {
      begun: new Promise((resolve) => (begin = resolve)),
      progress: { received: 0, total: 0 },
    };
    const forget = (): void => {
      if (downloads.get(name) === download) downloads.delete(name);
    };
    downloads.set(name, download);
    void pullCheckpoint(name, {
      onDownload({ received, total }) {
        download.progress = { received, total };
        begin();
      },
    })
      .then(forget, (error: Error) => {
        download.failure = error;
        setTimeout(forget, FAILURE_LIFE_MS).unref();
      })
      .finally(begin);
    return download;
  }

  return new Hono()
    .use(async (c, next) => {
      // An image or a link on another site sends no Origin, but the browser says whose it is.
      const site = c.req.header('Sec-Fetch-Site') ?? 'none';
      if (site === 'same-origin' || site === 'none') return next();
      return c.json({ error: "Only Bedside's own pages may ask for a model." }, 403);
    })
    .get('/:path{.+}', async (c, next) => {
      const segments = c.req.param('path').split('/');
      const [name, file] = [segments.slice(0, -1).join('/'), segments[segments.length - 1]];
      const cached = await findCached(name);
      if (file !== 'index.json') {
        if (!cached || !Object.hasOwn(cached.files, file)) {
          return c.json({ error: `${file} of ${name} is not on this computer.` }, 404);
        }
        return serveStatic({ path: join(cached.folder, file) })(c, next);
      }
      if (cached) return c.json({ name, hash: cached.hash, files: cached.files });
      const download = downloads.get(name) ?? startDownload(name);
      await download.begun;
      if (!download.failure) return c.json(download.progress, 202);
      downloads.delete(name);
      throw download.failure;
    })
    .onError((error, c) => c.json({ error: error.message }, isUserError(error) ? 422 : 500));
}
