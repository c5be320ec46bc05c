/** The local server behind the app. It hands out the built site and checkpoints, and takes in nothing. */
import type { Server } from 'node:http';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { SITE_CHECKPOINTS } from '../../model/site-index.ts';
import { checkpointRoutes } from './checkpoints.ts';
import { isLoopback, LOOPBACK, ownPagesOnly } from './guard.ts';
import { listen } from './listen.ts';

export function serveApp(site: string, port: number): Promise<Server> {
  const routes = new Hono()
    .use(ownPagesOnly(isLoopback, 'Bedside answers only its own pages, on this computer.'))
    .route(`/${SITE_CHECKPOINTS}`, checkpointRoutes())
    .get('*', serveStatic({ root: site }));
  return listen(routes.fetch, {
    host: LOOPBACK,
    port,
    cacheControl: 'no-cache',
    remedy: "free it, or use --port, though the browser keeps each port's work apart",
  });
}
