/** Passes Hub checkpoints to the app, whose policy forbids it to reach the Hub itself. */
import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { isUserError } from '../../errors.ts';
import { checkRoomInApp } from '../../model/room.ts';
import { INDEX_FILE, totalBytes, type SiteIndex } from '../../model/site-index.ts';
import { findCached, listCached } from '../hub/cache.ts';
import { pullCheckpoint } from '../hub/pull.ts';

interface Download {
  /** Resolves at the first bytes, or at the end if none come. */
  readonly begun: Promise<void>;
  progress: { received: number; total: number };
  /** When a page was last told of it. */
  polled?: number;
  failure?: Error;
}

/** Polls end with a stop or a closed tab, and so does the download. The next poll resumes it. */
export const UNWATCHED_MS = 3000;

class Unwatched extends Error {}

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
      accept: (config) => checkRoomInApp(name, config),
      onDownload({ received, total }) {
        if (Date.now() - (download.polled ?? Infinity) > UNWATCHED_MS) throw new Unwatched();
        download.progress = { received, total };
        begin();
      },
    })
      .then(forget, (error: Error) => {
        if (error instanceof Unwatched) return forget();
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
    .get(`/${INDEX_FILE}`, async (c) => {
      const cached = await listCached();
      const models = cached.map(({ name, files }) => ({ name, bytes: totalBytes(files) }));
      return c.json({ formatVersion: 1, hub: true, models } satisfies SiteIndex);
    })
    .get('/:path{.+}', async (c, next) => {
      const segments = c.req.param('path').split('/');
      const [name, file] = [segments.slice(0, -1).join('/'), segments[segments.length - 1]];
      const cached = await findCached(name);
      if (file !== INDEX_FILE) {
        if (!cached || !Object.hasOwn(cached.files, file)) {
          return c.json({ error: `${file} of ${name} is not on this computer.` }, 404);
        }
        return serveStatic({ path: join(cached.folder, file) })(c, next);
      }
      if (cached) return c.json({ formatVersion: 1, hash: cached.hash, files: cached.files });
      const download = downloads.get(name) ?? startDownload(name);
      await download.begun;
      download.polled = Date.now();
      if (!download.failure) return c.json(download.progress, 202);
      downloads.delete(name);
      throw download.failure;
    })
    .onError((error, c) => c.json({ error: error.message }, isUserError(error) ? 422 : 500));
}
