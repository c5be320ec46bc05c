/** The only code that uses the network. It sends a model's name, and nothing else of the user's. */
import { listFiles } from '@huggingface/hub';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { z } from 'zod';
import { UserError } from '../../errors.ts';
import { catalogueName } from '../../model/catalogue-name.ts';

const remoteFile = z.object({
  path: z.string(),
  size: z.int().min(0),
  /** Git's SHA-1 of the file, or of its pointer if it is large. */
  oid: z.string(),
  /** For a large file: its SHA-256. */
  lfs: z.object({ oid: z.string() }).optional(),
});

export type RemoteFile = z.output<typeof remoteFile>;

/** A download that is silent for this long is dropped and resumed. */
const STALL_MS = 60_000;

let agent: EnvHttpProxyAgent | undefined;

/** Node's own fetch ignores HTTPS_PROXY. */
function proxyAgent(): EnvHttpProxyAgent {
  try {
    return (agent ??= new EnvHttpProxyAgent({ bodyTimeout: STALL_MS }));
  } catch {
    throw addressError('HTTPS_PROXY or HTTP_PROXY');
  }
}

function endpoint(): string {
  const address = process.env.HF_ENDPOINT || 'https://huggingface.co';
  if (!/^https?:/i.test(address) || !URL.canParse(address)) throw addressError('HF_ENDPOINT');
  return address.replace(/\/+$/, '');
}

function addressError(variable: string): UserError {
  return new UserError(`${variable} is not an address; start it with https:// or http://.`);
}

/** For messages: the address itself may hold a password. */
function hubHost(): string {
  return new URL(endpoint()).host;
}

function webPageError(name: string): UserError {
  return new UserError(
    `${hubHost()} sent a web page in place of ${name}; sign in to the network, or check HTTPS_PROXY and HF_ENDPOINT.`,
  );
}

async function request(name: string, url: string, range?: string): Promise<Response> {
  const dispatcher = proxyAgent();
  const token = process.env.HF_TOKEN;
  const headers = { ...(token && { authorization: `Bearer ${token}` }), ...(range && { range }) };
  const response = await fetch(url, { dispatcher, headers }).catch((error: Error) => {
    throw unreachableError(name, error);
  });
  const isPage = response.headers.get('content-type')?.startsWith('text/html');
  if (response.ok && !isPage) return response;
  await response.body?.cancel();
  throw response.ok ? webPageError(name) : refusalError(name, response.status);
}

function unreachableError(name: string, error: Error): UserError {
  const code = String((error.cause as NodeJS.ErrnoException | undefined)?.code ?? 'no answer');
  const remedy = /CERT|SIGNATURE/.test(code)
    ? "name your network's certificate file in NODE_EXTRA_CA_CERTS"
    : 'check the network and HTTPS_PROXY, or use a model folder';
  return new UserError(`Cannot reach ${hubHost()} to fetch ${name} (${code}); ${remedy}.`, {
    cause: error,
  });
}

function refusalError(name: string, status: number): UserError {
  // The Hub answers 401 for a name that does not exist, so as not to reveal private models.
  if (![401, 403, 404].includes(status)) {
    return new UserError(`${hubHost()} could not send ${name} (HTTP ${status}); try again later.`);
  }
  const listed = catalogueName(name);
  if (listed === name) {
    return new UserError(
      `${hubHost()} would not send ${name} (HTTP ${status}), though the name is right; check that your network and any HF_TOKEN allow it, or use a model folder copied from another computer.`,
    );
  }
  return new UserError(
    `There is no model ${name} open to you at ${hubHost()} (HTTP ${status}); check the name${listed ? ` (did you mean ${listed}?)` : ''}, or set HF_TOKEN if it is private or gated.`,
  );
}

/** The files at the top of the model's main branch. */
export async function listRemoteFiles(name: string): Promise<RemoteFile[]> {
  const entries = listFiles({
    repo: { type: 'model', name },
    hubUrl: endpoint(),
    fetch: ((url: string) => request(name, url)) as unknown as typeof globalThis.fetch,
  });
  const files: RemoteFile[] = [];
  try {
    for await (const entry of entries) {
      if (entry.type === 'file') files.push(remoteFile.parse(entry));
    }
  } catch (error) {
    throw error instanceof UserError ? error : unreachableError(name, error as Error);
  }
  // A gated model's listing is public, with its hashes starred out.
  if (files.some(({ lfs }) => lfs && !/^[\da-f]{64}$/.test(lfs.oid))) throw refusalError(name, 403);
  return files;
}

/** `start` is where the bytes begin, which is 0 if the server would not resume. */
export async function requestFile(
  name: string,
  file: string,
  from: number,
): Promise<{ start: number; bytes: AsyncIterable<Uint8Array> | Uint8Array[] }> {
  const url = `${endpoint()}/${name}/resolve/main/${file}`;
  const response = await request(name, url, from > 0 ? `bytes=${from}-` : undefined);
  return { start: response.status === 206 ? from : 0, bytes: response.body ?? [] };
}
