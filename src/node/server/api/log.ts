/** A line for each request. It holds nothing that a client chose: no text, id, path or header. */
import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { matchedRoutes } from 'hono/route';
import { traceOf } from '../../../errors.ts';
import type { Metrics } from './metrics.ts';

export interface Env {
  Bindings: HttpBindings;
  Variables: { model?: string; documents?: number };
}

export type Log = (entry: Record<string, unknown>) => void;

/** As nginx has it. */
const CLIENT_GONE = 499;
const POLLED = ['/health', '/metrics'];

export function recordRequests({ requests, seconds }: Metrics, log: Log): MiddlewareHandler<Env> {
  return async (c, next) => {
    const started = performance.now();
    const { socket } = c.env.incoming;
    const client = socket.remoteAddress;
    await next();
    const elapsed = performance.now() - started;
    const route = matchedRoutes(c).find(({ method }) => method !== 'ALL')?.path ?? 'other';
    const status = socket.destroyed ? CLIENT_GONE : c.res.status;
    const { model, documents } = c.var;
    requests.inc({ route, status });
    if (model && status === 200) seconds.observe({ model }, elapsed / 1000);
    if (status === 200 && POLLED.includes(route)) return;
    const fault = status === 500 && c.error ? traceOf(c.error) : undefined;
    const time = new Date().toISOString();
    log({ time, client, route, status, model, documents, ms: Math.round(elapsed), fault });
  };
}
