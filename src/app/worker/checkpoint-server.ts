/** Fetches base models from the app's own site, the only address that it ever asks. */
import { z } from 'zod';
import { UserError } from '../../errors.ts';
import { parseJson } from '../../json.ts';
import { readConfig } from '../../model/config.ts';
import { isHubName } from '../../model/hub-name.ts';
import { checkRoomInApp } from '../../model/room.ts';
import {
  checkpointIndex,
  INDEX_FILE,
  SITE_CHECKPOINTS,
  siteIndex,
  totalBytes,
  type CheckpointIndex,
} from '../../model/site-index.ts';
import { CONFIG_FILE, FILES_BESIDE_WEIGHTS } from '../../model/source.ts';
import { EITHER_KIND, findWeights } from '../../model/weights-files.ts';
import { MissingBaseError, type JobMonitor } from './protocol.ts';

const POLL_MILLISECONDS = 400;

const fetching = z.object({ received: z.number(), total: z.number() });
const answer = z.union([checkpointIndex, fetching, z.object({ error: z.string() })]);

/** A model folder that was simply copied beside the site has no index, so nothing is promised. */
type Unindexed = Partial<CheckpointIndex>;

export interface Offers {
  readonly reach: 'hub' | 'site' | 'offline';
  /** Those that the site itself holds. */
  readonly models: readonly { readonly name: string; readonly bytes?: number }[];
}

/** Some hosts answer every unknown path with index.html. Their MIME types cannot be trusted either. */
async function isWebPage(blob: Blob): Promise<boolean> {
  return /^\s*<(!doctype|html)/i.test(await blob.slice(0, 256).text());
}

function notSentError(name: string, file: string): MissingBaseError {
  return new MissingBaseError(
    `This site does not send ${file} for ${name}; ask whoever runs it to check that the file is there, and that the server allows its type.`,
  );
}

export class CheckpointServer {
  constructor(readonly site: string) {}

  /** @param likely names to look for on a static host, which cannot list the folders that it has */
  async offers(likely: readonly string[]): Promise<Offers> {
    try {
      const { hub, models = [] } = siteIndex.safeParse(await this.json(INDEX_FILE)).data ?? {};
      if (hub) return { reach: 'hub', models };
      const unlisted = likely.filter((name) => !models.some((model) => model.name === name));
      const found = await Promise.all(unlisted.map((name) => this.hasFolder(name)));
      const copied = unlisted.filter((_, i) => found[i]).map((name) => ({ name }));
      return { reach: 'site', models: [...models, ...copied] };
    } catch {
      return { reach: 'offline', models: [] };
    }
  }

  /** What a kit calls these weights, which a trained model may know by the path of a folder. */
  async nameOf(hash: string): Promise<string | undefined> {
    const index = await this.json(INDEX_FILE).catch(() => undefined);
    return siteIndex.safeParse(index).data?.models.find((model) => model.hash === hash)?.name;
  }

  /** What the site holds of a checkpoint, or how far it is with fetching it from the Hub. */
  async ask(name: string, signal?: AbortSignal): Promise<Unindexed | z.output<typeof fetching>> {
    // A model trained elsewhere may name a folder instead, which has no place in an address.
    if (!isHubName(name)) {
      throw new MissingBaseError(`The base model ${name} is not stored in this browser.`);
    }
    const unreachable = (): never => {
      signal?.throwIfAborted();
      throw new MissingBaseError(
        `The base model ${name} is not stored in this browser, and Bedside’s server does not answer.`,
      );
    };
    const body = await this.json(`${name}/${INDEX_FILE}`, signal).catch(unreachable);
    const { data } = answer.safeParse(body);
    if (data && !('error' in data)) return data;
    if (await this.hasFolder(name, signal).catch(unreachable)) return {};
    throw new MissingBaseError(data?.error ?? `This site cannot supply the base model ${name}.`);
  }

  /** The files, each of the size that the site promised, and the hashes that it promised. */
  async download(
    name: string,
    { onProgress, signal }: JobMonitor,
    wantedHash?: string,
  ): Promise<Omit<Unindexed, 'files'> & { files: Map<string, Blob> }> {
    let index = await this.ask(name, signal);
    while ('received' in index) {
      const fraction = index.total ? index.received / index.total : undefined;
      onProgress({ stage: 'downloading', fraction });
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      index = await this.ask(name, signal);
    }
    const { hash, checksums, files: sizes } = index;
    checkWanted(name, hash, wantedHash);

    const files = new Map<string, Blob>();
    let received = 0;
    const open = async (file: string): Promise<Blob | undefined> => {
      if (sizes && !(file in sizes)) return undefined;
      const cutOff = (): never => {
        signal.throwIfAborted();
        throw new UserError(`The download of ${file} for ${name} was cut off; try again.`);
      };
      const response = await this.get(`${name}/${file}`, signal).catch(cutOff);
      const isWeights = /\.(safetensors|bin)$/.test(file);
      const length = isWeights && Number(response.headers.get('Content-Length'));
      const total = sizes ? totalBytes(sizes) : length && received + length;
      const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform(bytes, stream) {
          received += bytes.length;
          const fraction = total ? Math.min(1, received / total) : undefined;
          onProgress({ stage: 'downloading', fraction });
          stream.enqueue(bytes);
        },
      });
      const blob = await new Response(response.body?.pipeThrough(counter)).blob().catch(cutOff);
      if (response.ok && !(await isWebPage(blob))) {
        if (sizes && blob.size !== sizes[file]) cutOff();
        files.set(file, blob);
      } else if (sizes) throw notSentError(name, file);
      return files.get(file);
    };

    for (const file of FILES_BESIDE_WEIGHTS) await open(file);
    const config = files.get(CONFIG_FILE);
    if (!config) throw notSentError(name, CONFIG_FILE);
    checkRoomInApp(name, readConfig(await config.text(), name));
    if (!(await findWeights({ name, open }))) throw notSentError(name, EITHER_KIND);
    return { hash, checksums, files };
  }

  private async hasFolder(name: string, signal?: AbortSignal): Promise<boolean> {
    const response = await this.get(`${name}/${CONFIG_FILE}`, signal);
    return response.ok && !(await isWebPage(await response.blob()));
  }

  private async json(path: string, signal?: AbortSignal): Promise<unknown> {
    return parseJson(await (await this.get(path, signal)).text());
  }

  private get(path: string, signal?: AbortSignal): Promise<Response> {
    // The files go to IndexedDB, so a copy in the HTTP cache would only take up room.
    return fetch(new URL(`${SITE_CHECKPOINTS}/${path}`, this.site), { signal, cache: 'no-store' });
  }
}

export function checkWanted(name: string, hash?: string, wanted?: string): void {
  if (hash === undefined || wanted === undefined || hash === wanted) return;
  throw new MissingBaseError(`The weights of ${name} have changed since this model was trained.`);
}
