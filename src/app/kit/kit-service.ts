/** The engine worker's side of kits: opening the one that this site is, and making another. */
import { sha256 } from '@noble/hashes/sha2.js';
import { UserError } from '../../errors.ts';
import { mapOptions } from '../../file-options.ts';
import type { KitModel } from '../../kit/build.ts';
import { changedError, keptFile, KIT_FILE, readKitManifest } from '../../kit/manifest.ts';
import type { KitOptions } from '../../kit/options.ts';
import type { CheckpointSource } from '../../model/source.ts';
import type { PackedModel } from '../../store/records.ts';
import { readManifest } from '../../tasks/manifest.ts';
import { hashOf, toSource } from '../worker/bases.ts';
import { pacer } from '../worker/jobs.ts';
import { pack, unpack } from '../worker/packing.ts';
import type { Report } from '../worker/protocol.ts';
import type { Workbench } from '../worker/workbench.ts';

export interface OpenedModel extends PackedModel {
  readonly name: string;
  readonly changes: Record<string, unknown>;
}

export interface ShareRequest extends KitOptions {
  readonly models: readonly (Omit<KitModel, 'files'> & { readonly archive: Blob })[];
  /** The names of base models to hold for training. */
  readonly bases: readonly string[];
}

/** The share of the work that comes before the zip. */
const BUILDING = 0.7;

export class KitService {
  constructor(private readonly bench: Workbench) {}

  /** Checks this kit's models, and stores their bases, so that it then works offline. */
  open(report: Report): Promise<OpenedModel[]> {
    return this.bench.jobs.run(async (monitor) => {
      const text = await (await this.fetch(KIT_FILE, monitor.signal))?.text();
      const { models, bases, checksums } = readKitManifest(text ?? '');
      for (const { name, hash } of bases) await this.bench.bases.require(name, monitor, hash);
      const checked = async (path: string): Promise<Blob> => {
        const blob = await this.fetch(path, monitor.signal);
        const quiet = { ...monitor, onProgress: () => monitor.onProgress({ stage: 'loading' }) };
        if (blob && (await hashOf([blob], quiet)) === checksums[path]) return blob;
        throw changedError(path);
      };
      const opened = [];
      for (const { name, file, options } of models) {
        const files = await unpack(await checked(file), file);
        const changes = await mapOptions(options, async (value) => {
          const kept = keptFile.safeParse(value).data;
          return kept ? { name: kept.name, blob: await checked(kept.kitFile) } : value;
        });
        opened.push({ ...pack(readManifest(files), files), name, changes });
      }
      return opened;
    }, report);
  }

  /** Stores every base model that this kit holds, in the background. */
  async stock(): Promise<void> {
    const { bases } = this.bench;
    for (const { name } of (await bases.server.offers([])).models) await bases.stock(name);
  }

  /** @returns the kit as a zip */
  make(request: ShareRequest, report: Report): Promise<Blob> {
    return this.bench.jobs.run(async (monitor) => {
      const { buildKit, zipKit } = await import('../../kit/build.ts');
      const base = async (name: string, hash?: string): Promise<CheckpointSource> =>
        toSource(await this.bench.bases.require(name, monitor, hash));
      const [models, bases] = [[] as KitModel[], [] as CheckpointSource[]];
      for (const { archive, ...model } of request.models) {
        models.push({ ...model, files: await unpack(archive, model.name) });
      }
      for (const name of request.bases) bases.push(await base(name));

      const pace = pacer(monitor);
      const advance = (fraction: number): Promise<void> => pace({ stage: 'exporting', fraction });
      const kit = await buildKit(
        { ...request, models, bases },
        {
          appFile: (path) => this.fetch(path, monitor.signal).then(bytesOf),
          base,
          sha256: () => sha256.create(),
          advance: (part) => advance(BUILDING * part),
        },
      );
      const pieces = [];
      let written = 0;
      for await (const piece of zipKit(kit)) {
        // The browser may keep a Blob on disk.
        pieces.push(new Blob([piece as BlobPart]));
        await advance(
          Math.min(1, BUILDING + ((1 - BUILDING) * (written += piece.length)) / kit.bytes),
        );
      }
      return new Blob(pieces, { type: 'application/zip' });
    }, report);
  }

  /** A file of this site, or undefined if it has none. */
  private async fetch(path: string, signal: AbortSignal): Promise<Blob | undefined> {
    try {
      const response = await fetch(new URL(path, this.bench.bases.server.site), { signal });
      return response.ok ? await response.blob() : undefined;
    } catch {
      signal.throwIfAborted();
      throw new UserError(`${path} could not be fetched; check the connection, then try again.`);
    }
  }
}

async function bytesOf(blob: Blob | undefined): Promise<Uint8Array | undefined> {
  return blob && new Uint8Array(await blob.arrayBuffer());
}
