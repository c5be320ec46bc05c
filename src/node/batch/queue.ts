/** The queue in Redis. A job holds the number of a part, and nothing else. */
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { UserError } from '../../errors.ts';
import { errorCode } from '../files.ts';
import { nameOf, type Part, type RunFolder } from './folder.ts';
import { REDIS_VARIABLE } from './options.ts';

export interface Link {
  readonly bullmq: typeof import('bullmq');
  readonly redis: Redis;
  /** Without any password. */
  readonly address: string;
}

export type PartQueue = Queue<{ part: Part }>;

const RECONNECT_MS = 500;
const CONNECT_MS = 10_000;
const PATIENCE_MS = 5000;
const JOBS_AT_ONCE = 1000;

export function givenRedis(flag: string | undefined): string | undefined {
  return flag ?? (process.env[REDIS_VARIABLE] || undefined);
}

/** Redis must answer at first. After that it may go and come back. */
export async function withRedis<T>(
  url: string | undefined,
  use: (link: Link) => Promise<T>,
): Promise<T> {
  const [bullmq, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]).catch(
    notInstalled,
  );
  if (url === undefined) {
    throw new UserError(
      `A batch run needs Redis or Valkey; set ${REDIS_VARIABLE} or give --redis, or on one computer use "bedside predict".`,
    );
  }
  const address = addressOf(url);
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
  });
  // Without a listener, ioredis prints each failure to reconnect.
  redis.on('error', () => undefined);
  try {
    await connect(redis, address);
    return await use({ bullmq, redis, address });
  } finally {
    redis.disconnect();
  }
}

function notInstalled(error: unknown): never {
  if (!errorCode(error)?.endsWith('MODULE_NOT_FOUND')) throw error;
  throw new UserError(
    'A batch run needs two optional packages; run "npm install bullmq ioredis" where Bedside is installed.',
  );
}

function addressOf(url: string): string {
  if (url.startsWith('/')) return url;
  if (/^rediss?:\/\//.test(url) && URL.canParse(url) && new URL(url).host) return new URL(url).host;
  throw new UserError(
    "The address of Redis is not valid; give redis://HOST:PORT, rediss://HOST:PORT or a socket's full path.",
  );
}

async function connect(redis: Redis, address: string): Promise<void> {
  const ready = once(redis, 'ready', { signal: AbortSignal.timeout(CONNECT_MS) });
  // Its rejection says only that the connection closed, where the event gives the reason.
  redis.connect().catch(() => undefined);
  await ready.catch((error: Error) => {
    const reason = error.name === 'AbortError' ? 'no answer' : (errorCode(error) ?? error.message);
    throw new UserError(
      `Cannot use Redis at ${address} (${reason}); check its address and password, and that it is running.`,
    );
  });
}

export function queueName({ manifest }: RunFolder): string {
  return `bedside-${manifest.id}`;
}

export function openQueue({ bullmq, redis }: Link, folder: RunFolder): PartQueue {
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: true, stackTraceLimit: 0 };
  const queue: PartQueue = new bullmq.Queue(queueName(folder), {
    connection: redis,
    defaultJobOptions,
  });
  return queue.on('error', () => undefined);
}

/** A part that is in the queue already, waiting or under way, is not added again. */
export async function enqueue(queue: PartQueue, parts: readonly Part[]): Promise<void> {
  for (let start = 0; start < parts.length; start += JOBS_AT_ONCE) {
    const some = parts.slice(start, start + JOBS_AT_ONCE);
    await queue.addBulk(
      some.map((part) => ({
        name: 'part',
        data: { part },
        opts: { jobId: `part-${nameOf(part)}` },
      })),
    );
  }
}

/** Undefined if the connection is lost or slow. While Redis is away, a command would wait for ever. */
export function promptly<T>(request: Promise<T>): Promise<T | undefined> {
  const answered = request.catch((error: Error) => {
    if (/^(LOADING|Connection is closed)/.test(error.message)) return undefined;
    throw new UserError(
      `Redis refused a command (${error.message}); put that right on its server.`,
    );
  });
  return Promise.race([answered, setTimeout(PATIENCE_MS, undefined, { ref: false })]);
}
