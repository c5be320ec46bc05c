import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { UserError } from '../../errors.ts';
import { SECURITY_HEADERS } from '../../headers.ts';
import { errorCode } from '../files.ts';

export interface Listening {
  readonly host: string;
  readonly port: number;
  readonly cacheControl: string;
  /** What to do about a busy port. */
  readonly remedy: string;
}

export async function listen(
  fetch: Parameters<typeof getRequestListener>[0],
  { host, port, cacheControl, remedy }: Listening,
): Promise<Server> {
  const listener = getRequestListener(fetch, { overrideGlobalObjects: false });
  const headers = new Map(Object.entries({ ...SECURITY_HEADERS, 'Cache-Control': cacheControl }));
  const server = createServer((request, response) => {
    // Set below the router, so that even the answer to a malformed request has them.
    response.setHeaders(headers);
    void listener(request, response);
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const foreign = `${host} is not an address of this computer; choose another with --host.`;
    const sentences: Partial<Record<string, string>> = {
      EACCES: `You may not use port ${port}; choose another with --port.`,
      EADDRINUSE: `Port ${port} is busy, perhaps with Bedside itself; ${remedy}.`,
      EADDRNOTAVAIL: foreign,
      ENOTFOUND: foreign,
      EAI_AGAIN: foreign,
    };
    const sentence = sentences[errorCode(error) ?? ''];
    throw sentence ? new UserError(sentence) : error;
  }
  return server;
}
