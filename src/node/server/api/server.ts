/** The server of `bedside serve`: started once its models are loaded, and stopped in good order. */
import { once } from 'node:events';
import type { AddressInfo, Socket } from 'node:net';
import { listen } from '../listen.ts';
import type { Access } from './access.ts';
import type { Log } from './log.ts';
import type { ServeOptions } from './options.ts';
import { apiRoutes } from './routes.ts';
import type { Service } from './service.ts';

/** Longer than the 60 s of common proxies, which would otherwise send on a connection as it closes. */
const KEEP_ALIVE_MS = 75_000;

export interface RunningServer {
  readonly url: string;
  /** Takes no more requests and answers those it has. Gives the number cut off when the grace ran out. */
  stop(): Promise<number>;
}

export async function serveApi(
  service: Service,
  { host, port, grace }: ServeOptions,
  access: Access,
  log: Log,
): Promise<RunningServer> {
  const { fetch } = apiRoutes(service, access, log);
  const remedy = 'free it, or use --port';
  const server = await listen(fetch, { host, port, cacheControl: 'no-store', remedy });
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
  });
  const bound = server.address() as AddressInfo;
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${bound.port}/`,
    async stop() {
      service.isStopping = true;
      // A browser connects ahead of need, and Node does not count such a connection as idle.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
      let cutOff = 0;
      const timer = setTimeout(() => {
        cutOff = service.admission.requests;
        server.closeAllConnections();
      }, 1000 * grace);
      await once(server.close(), 'close');
      clearTimeout(timer);
      await service.batcher.idle();
      return cutOff;
    },
  };
}
