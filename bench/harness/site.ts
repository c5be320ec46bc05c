/** Builds the workers in bench/browser, and serves them on loopback with the models. */
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { build } from 'vite';
import { LOOPBACK } from '../../src/node/server/guard.ts';
import { checkpointRoutes } from '../../src/node/server/checkpoints.ts';
import { scratchFolder } from './commands.ts';
import { ONNX_MODELS } from './models.ts';
import { BENCH } from './paths.ts';
import type { Context } from './row.ts';

export interface Site {
  readonly url: string;
  /** How many requests for a model's files there have been. */
  readonly modelRequests: () => number;
}

const PAGE =
  '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/page/index.js"></script>';

export async function serveSite(context: Context, workers: readonly string[]): Promise<Site> {
  const folder = await scratchFolder(context);
  for (const name of ['page', ...workers]) {
    const output = { entryFileNames: 'index.js' };
    await build({
      configFile: join(BENCH, 'vite.config.ts'),
      build: {
        outDir: join(folder, name),
        rolldownOptions: { input: join(BENCH, 'browser', `${name}.ts`), output },
      },
    });
  }

  let modelRequests = 0;
  const under = (prefix: string, root: string): MiddlewareHandler =>
    serveStatic({ root, rewriteRequestPath: (path) => path.slice(prefix.length) });
  const app = new Hono()
    .use(async (c, next) => {
      const isModel = /^\/(models|checkpoints)\//.test(c.req.path);
      if (isModel) modelRequests++;
      await next();
      // Isolation, without which neither side has threads.
      c.header('Cross-Origin-Opener-Policy', 'same-origin');
      c.header('Cross-Origin-Embedder-Policy', 'require-corp');
      c.header('Cache-Control', isModel ? 'no-store' : 'max-age=86400');
    })
    .route('/checkpoints', checkpointRoutes())
    .get('/', (c) => c.html(PAGE))
    .get('/models/*', async (c, next) => under('/models', ONNX_MODELS)(c, next))
    .get('/ort/*', async (c, next) =>
      under('/ort', join(BENCH, 'node_modules/onnxruntime-web/dist'))(c, next),
    )
    .get('*', serveStatic({ root: folder }));
  const options = { hostname: LOOPBACK, port: 0, overrideGlobalObjects: false };
  const server = serve({ fetch: app.fetch, ...options }) as Server;
  await once(server, 'listening');
  context.defer(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { url: `http://${LOOPBACK}:${port}/`, modelRequests: () => modelRequests };
}
