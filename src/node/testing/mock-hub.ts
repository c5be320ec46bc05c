/** A Hub on loopback, which answers as the real one does and can be told to misbehave. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const TINY_BERT = fileURLToPath(new URL('../../model/fixtures/tiny-bert', import.meta.url));

export type Repo = Record<string, Buffer>;

export function tinyBert(): Repo {
  const files = readdirSync(TINY_BERT, { withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(files.map(({ name }) => [name, readFileSync(join(TINY_BERT, name))]));
}

const LAYOUTS = {
  'model.safetensors': /^model\.safetensors$/,
  'safetensors shards': /^model(-|\.safetensors\.index)/,
  'pytorch_model.bin': /^pytorch_model\.bin$/,
  'PyTorch shards': /^pytorch_model(-|\.bin\.index)/,
};

export type Layout = keyof typeof LAYOUTS;

/** In the order in which Bedside prefers them. */
export const ALL_LAYOUTS = Object.keys(LAYOUTS) as Layout[];

/** One model, with its weights in each of these layouts and vocab.txt as its only tokenizer file. */
export function modelIn(...layouts: Layout[]): Repo {
  const folder = join(TINY_BERT, '../weights-files/model');
  const files = readdirSync(folder).filter(
    (file) => file === 'config.json' || layouts.some((layout) => LAYOUTS[layout].test(file)),
  );
  return {
    'vocab.txt': readFileSync(join(TINY_BERT, 'vocab.txt')),
    ...Object.fromEntries(files.map((file) => [file, readFileSync(join(folder, file))])),
  };
}

export function withConfig(repo: Repo, changes: object): Repo {
  const config = { ...JSON.parse(repo['config.json'].toString()), ...changes };
  return { ...repo, 'config.json': Buffer.from(JSON.stringify(config)) };
}

/** 7.9 × 2³⁰ weights in its layers. */
export const GIANT = {
  hidden_size: 4096,
  num_attention_heads: 32,
  intermediate_size: 16384,
  num_hidden_layers: 42,
};

export function writeRepo(folder: string, repo: Repo): string {
  mkdirSync(folder, { recursive: true });
  for (const [file, bytes] of Object.entries(repo)) writeFileSync(join(folder, file), bytes);
  return folder;
}

export function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

interface WeightsFault {
  /** Drops the connection at this position in the file. */
  cutAt?: number;
  /** Drops the connection after this many bytes of each response. */
  cutEvery?: number;
  ignoreRange?: boolean;
  /** Sent in place of the weights. */
  body?: Buffer;
  contentType?: string;
  /** The second half waits for this. */
  pause?: Promise<unknown>;
}

export async function startHub(repos: Record<string, Repo>) {
  const hub = {
    url: '',
    requests: [] as { url: string; headers: IncomingHttpHeaders }[],
    weights: {} as WeightsFault,
    weightRequests: () =>
      hub.requests.filter(({ url }) => /\/main\/.*\.(safetensors|bin)$/.test(url)),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };

  const server = createServer(async ({ url = '', headers }, response) => {
    hub.requests.push({ url, headers });
    const listed = /^\/api\/models\/(.+)\/tree\/main/.exec(url)?.[1];
    if (listed) {
      if (!repos[listed]) return response.writeHead(401).end();
      const entries = Object.entries(repos[listed]).map(([path, bytes]) => ({
        type: 'file',
        path,
        size: bytes.length,
        oid: createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex'),
        lfs: /\.(safetensors|bin)$/.test(path) ? { oid: sha256(bytes) } : undefined,
      }));
      return response.end(JSON.stringify(entries));
    }

    const [, stored, name, file] = /^(\/store)?\/(.+)\/resolve\/main\/([^?]+)/.exec(url) ?? [];
    if (!repos[name]?.[file]) return response.writeHead(404).end();
    if (file !== 'model.safetensors') return response.end(repos[name][file]);
    // The Hub keeps large files elsewhere.
    if (!stored) return response.writeHead(302, { location: `/store${url}?signed` }).end();

    const { cutAt, cutEvery, ignoreRange, contentType, pause } = hub.weights;
    const body = hub.weights.body ?? repos[name][file];
    const start = ignoreRange ? 0 : Number(/\d+/.exec(headers.range ?? '')?.[0] ?? 0);
    const end = Math.min(body.length, cutAt ?? Infinity, start + (cutEvery ?? Infinity));
    response.writeHead(start > 0 ? 206 : 200, {
      'content-length': body.length - start,
      'content-type': contentType ?? 'application/octet-stream',
    });
    const middle = Math.ceil((start + end) / 2);
    response.write(body.subarray(start, middle));
    await pause;
    response.write(body.subarray(middle, end), () => {
      if (end === body.length) response.end();
      else response.socket?.end();
    });
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  hub.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return hub;
}
