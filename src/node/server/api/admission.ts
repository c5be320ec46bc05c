/** Bounds the requests that are held at once, and their bytes, from the moment that they arrive. */
import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import { parseJson } from '../../../json.ts';
import { MAX_REQUEST_MB, MEGABYTE, type ServeOptions } from './options.ts';
import { refusal } from './refusal.ts';

const FULL = 'The queue is full; try again in a moment.';

export class Admission {
  requests = 0;
  bytes = 0;

  constructor(private readonly limits: Pick<ServeOptions, 'queue' | 'queueMb'>) {}

  /** Reads a request's JSON, and holds its place until `use` ends. */
  async admit<T>(incoming: IncomingMessage, use: (json: unknown) => Promise<T>): Promise<T> {
    let held = 0;
    const hold = (bytes: number): void => {
      if (bytes > MAX_REQUEST_MB * MEGABYTE) {
        throw refusal(413, `The request is over the limit of ${MAX_REQUEST_MB} MB; split it.`);
      }
      if (bytes <= held) return;
      if (this.bytes - held + bytes > this.limits.queueMb * MEGABYTE) throw refusal(429, FULL);
      this.bytes += bytes - held;
      held = bytes;
    };
    this.requests++;
    try {
      hold(Number(incoming.headers['content-length'] ?? 0));
      if (this.requests > this.limits.queue) throw refusal(429, FULL);
      return await use(await readJson(incoming, hold));
    } finally {
      this.requests--;
      this.bytes -= held;
    }
  }
}

/** Hono's own limit counts each request alone, so many sent in chunks could fill the memory. */
async function readJson(
  incoming: IncomingMessage,
  hold: (bytes: number) => void,
): Promise<unknown> {
  const pieces: Buffer[] = [];
  let bytes = 0;
  for await (const piece of incoming.iterator({ destroyOnReturn: false })) {
    hold((bytes += (piece as Buffer).length));
    pieces.push(piece as Buffer);
  }
  const body = Buffer.concat(pieces);
  // Mended bytes would give offsets into a text that the client does not have.
  if (!isUtf8(body)) throw refusal(400, 'The body is not UTF-8; send it in that encoding.');
  const json = parseJson(new TextDecoder().decode(body));
  if (json === undefined) throw refusal(400, 'The body is not whole JSON; check how it was made.');
  return json;
}
