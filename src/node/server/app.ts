/** The local server behind the app. It hands out the built site and checkpoints, and takes in nothing. */
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { UserError } from '../../errors.ts';
import { SECURITY_HEADERS } from '../../headers.ts';
import { SITE_CHECKPOINTS } from '../../model/site-index.ts';
import { errorCode } from '../files.ts';
import { checkpointRoutes } from './checkpoints.ts';

export const LOOPBACK = '127.0.0.1';

export async function serveApp(site: string, port: number): Promise<Server> {
  const listener = getRequestListener(routes(site).fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => {
    // Set below the router, so that even the answer to a malformed request has them.
    response.setHeaders(new Headers({ ...SECURITY_HEADERS, 'Cache-Control': 'no-cache' }));
    void listener(request, response);
  });
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    if (errorCode(error) === 'EACCES') {
      throw new UserError(`You may not use port ${port}; choose another with --port.`);
    }
    if (errorCode(error) !== 'EADDRINUSE') throw error;
    throw new UserError(
      `Port ${port} is busy, perhaps with Bedside itself; free it, or use --port, though the browser keeps each port's work apart.`,
    );
  }
  return server;
}

function routes(site: string): Hono {
  return new Hono()
    .use(async (c, next) => {
      const url = new URL(c.req.url);
      const origin = c.req.header('Origin') ?? url.origin;
      // Another site can point its own name at this address, but cannot forge these headers.
      if ([LOOPBACK, 'localhost'].includes(url.hostname) && origin === url.origin) return next();
      return c.json({ error: 'Bedside answers only its own pages, on this computer.' }, 403);
    })
    .route(`/${SITE_CHECKPOINTS}`, checkpointRoutes())
    .get('*', serveStatic({ root: site }));
}
