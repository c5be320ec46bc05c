/** The files of a kit as they are added, with their checksums. */
import type { Bytes } from '../data/table.ts';
import type { OfflineFile } from './marks.ts';

export interface Sha256 {
  update(bytes: Uint8Array): unknown;
  digest(): Uint8Array;
}

export type Content = string | Uint8Array | Bytes;

const PIECE_BYTES = 4 * 2 ** 20;

export function sizeOf(content: Exclude<Content, string>): number {
  return content instanceof Uint8Array ? content.length : content.size;
}

/** Weights are never in memory whole. */
export async function* piecesOf(content: Content): AsyncGenerator<Uint8Array> {
  if (typeof content === 'string') return yield new TextEncoder().encode(content);
  for (let start = 0; start < sizeOf(content); start += PIECE_BYTES) {
    const end = start + PIECE_BYTES;
    yield content instanceof Uint8Array
      ? content.subarray(start, end)
      : new Uint8Array(await content.slice(start, end).arrayBuffer());
  }
}

export function hex(digest: Uint8Array): string {
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function integrityOf(digest: Uint8Array): string {
  return `sha256-${btoa(String.fromCharCode(...digest))}`;
}

export class Contents {
  readonly files = new Map<string, Exclude<Content, string>>();
  private readonly digests = new Map<string, Uint8Array>();

  /** @param breathe Is awaited between pieces, so that a stop can be heard. */
  constructor(
    private readonly sha256: () => Sha256,
    private readonly breathe: () => Promise<void>,
  ) {}

  async digest(content: Content): Promise<Uint8Array> {
    const hash = this.sha256();
    for await (const piece of piecesOf(content)) {
      hash.update(piece);
      await this.breathe();
    }
    return hash.digest();
  }

  /** @returns its checksum */
  async add(path: string, content: Content): Promise<string> {
    const digest = await this.digest(content);
    this.files.set(path, typeof content === 'string' ? new TextEncoder().encode(content) : content);
    this.digests.set(path, digest);
    return hex(digest);
  }

  /** Those of the files so far whose paths start with `folder`. */
  checksums(folder = ''): Record<string, string> {
    const within = [...this.digests].filter(([path]) => path.startsWith(folder));
    return Object.fromEntries(within.map(([path, digest]) => [path, hex(digest)]));
  }

  /** The files so far, as the service worker lists them. */
  offline(): OfflineFile[] {
    return [...this.digests].map(([url, digest]) => ({
      url,
      revision: hex(digest),
      integrity: integrityOf(digest),
    }));
  }
}

/** A part of a path that is safe on any system and in any address, and is not among `taken`. */
export function safeName(name: string, taken: Set<string>): string {
  const words = name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .slice(0, 60)
    .match(/[a-z\d]+/g);
  const stem = words?.join('-') ?? 'model';
  // Windows keeps these names for devices.
  let safe = /^(con|prn|aux|nul|com\d|lpt\d)$/.test(stem) ? `${stem}-1` : stem;
  for (let copy = 2; taken.has(safe); copy++) safe = `${stem}-${copy}`;
  taken.add(safe);
  return safe;
}
