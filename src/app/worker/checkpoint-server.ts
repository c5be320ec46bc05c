/** Fetches base models through the local server, the only address that the app ever asks. */
import { z } from 'zod';
import { UserError } from '../../errors.ts';
import { isHubName } from '../../model/hub-name.ts';
import { CHECKPOINT_FILES } from '../../model/source.ts';
import { MissingBaseError, type JobMonitor } from './protocol.ts';

const POLL_MILLISECONDS = 400;

const ready = z.object({ hash: z.string(), files: z.record(z.string(), z.int()) });
const fetching = z.object({ received: z.number(), total: z.number().nullish() });
const answer = z.union([ready, fetching, z.object({ error: z.string() })]);

export class CheckpointServer {
  constructor(private readonly site: string) {}

  /** What the server holds of a checkpoint, or how far it is with fetching it from the Hub. */
  async ask(name: string, signal?: AbortSignal): Promise<z.output<typeof ready | typeof fetching>> {
    // A model trained elsewhere may name a folder instead, which has no place in an address.
    if (!isHubName(name)) {
      throw new MissingBaseError(`The base model ${name} is not stored in this browser.`);
    }
    const body: unknown = await this.get(name, 'index.json', signal)
      .then((response) => response.json())
      .catch(() => signal?.throwIfAborted());
    const { data } = answer.safeParse(body);
    if (!data) throw new MissingBaseError(`This site cannot supply the base model ${name}.`);
    if ('error' in data) throw new MissingBaseError(data.error);
    return data;
  }

  /** The files, each of the size that the server promised, and the hash that it promised. */
  async download(
    name: string,
    { onProgress, signal }: JobMonitor,
    wantedHash?: string,
  ): Promise<{ hash: string; files: Map<string, Blob> }> {
    let index = await this.ask(name, signal);
    while ('received' in index) {
      const fraction = index.total ? index.received / index.total : undefined;
      onProgress({ stage: 'downloading', fraction });
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      index = await this.ask(name, signal);
    }
    if (wantedHash !== undefined && wantedHash !== index.hash) {
      throw new MissingBaseError(
        `The weights of ${name} have changed since this model was trained.`,
      );
    }

    const sizes = Object.entries(index.files).filter(([file]) => CHECKPOINT_FILES.includes(file));
    const total = sizes.reduce((sum, [, size]) => sum + size, 0);
    const files = new Map<string, Blob>();
    let received = 0;
    for (const [file, size] of sizes) {
      const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform(bytes, stream) {
          received += bytes.length;
          onProgress({ stage: 'downloading', fraction: received / total });
          stream.enqueue(bytes);
        },
      });
      const blob = await this.get(name, file, signal)
        .then((response) => new Response(response.body?.pipeThrough(counter)).blob())
        .catch(() => signal.throwIfAborted());
      if (!blob || blob.size !== size) {
        throw new UserError(`The download of ${file} for ${name} was cut off; try again.`);
      }
      files.set(file, blob);
    }
    return { hash: index.hash, files };
  }

  private get(name: string, file: string, signal?: AbortSignal): Promise<Response> {
    // The files go to IndexedDB, so a copy in the HTTP cache would only take up room.
    const address = new URL(`checkpoints/${name}/${file}`, this.site);
    return fetch(address, { signal, cache: 'no-store' });
  }
}
