import type { MiddlewareHandler } from 'hono';

export const LOOPBACK = '127.0.0.1';

export function isLoopback(host: string): boolean {
  return ['localhost', '::1', '[::1]'].includes(host) || /^127(\.\d{1,3}){3}$/.test(host);
}

/**
 * Refuses what a browser sends for another site's page. Such a site can point its own name at this
 * address, but cannot forge the Host and Origin headers.
 */
export function ownPagesOnly(
  isOwnHost: (host: string) => boolean,
  error: string,
): MiddlewareHandler {
  return async (c, next) => {
    const { hostname, host, origin } = new URL(c.req.url);
    // Behind a proxy that adds TLS, the server's own pages have an https origin.
    const isOwnPage = [origin, `https://${host}`].includes(c.req.header('Origin') ?? origin);
    return isOwnHost(hostname) && isOwnPage ? next() : c.json({ error }, 403);
  };
}
