/** Makes a kit: the app, trained models and their bases as one static site. */
import { version } from '../../package.json';
import { writeZip } from '../data/formats/zip-writer.ts';
import { isDataFile, mapOptions } from '../file-options.ts';
import { jsonBytes } from '../json.ts';
import type { CheckpointSource } from '../model/source.ts';
import { sum } from '../numbers.ts';
import { zipModel } from '../tasks/archive.ts';
import { modelCard } from '../tasks/card.ts';
import { checkBase, readManifest } from '../tasks/manifest.ts';
import type { ModelFiles } from '../tasks/types.ts';
import { addApp, addServiceWorker, type ReadAppFile } from './app-files.ts';
import { addBases, planBases } from './bases.ts';
import { Contents, piecesOf, safeName, sizeOf, type Sha256 } from './contents.ts';
import { hostingFiles } from './hosting.ts';
import { KIT_FILE, KIT_FORMAT, type KitManifest } from './manifest.ts';
import type { KitOptions } from './options.ts';

export interface KitModel {
  /** For people. It may be any text. */
  readonly name: string;
  readonly files: ModelFiles;
  /** As `Engine.load` takes them. */
  readonly changes?: Readonly<Record<string, unknown>>;
}

export interface KitRequest extends KitOptions {
  readonly models: readonly KitModel[];
  /** Base models to hold even if no trained model needs them. */
  readonly bases: readonly CheckpointSource[];
}

export interface KitHost {
  readonly appFile: ReadAppFile;
  base(name: string, hash: string): Promise<CheckpointSource>;
  sha256(): Sha256;
  /** Is told the share of the work that is done, and throws to stop it. */
  advance(fraction: number): Promise<void>;
}

export interface Kit {
  readonly manifest: KitManifest;
  readonly files: Contents['files'];
  readonly bytes: number;
}

const MODELS = 'models/';
/** About how much of the work comes before the base models. */
const APP_SHARE = 0.2;

export async function buildKit(request: KitRequest, host: KitHost): Promise<Kit> {
  const { full } = request;
  const bases = await planBases(await sourcesFor(request, host), request.weights);
  let done = 0;
  const kit = new Contents(host.sha256, () => host.advance(done));
  await addApp(kit, host.appFile, full ? 'full' : 'use');

  const taken = new Set<string>();
  const models = [];
  for (const model of request.models) {
    models.push(await addModel(kit, model, MODELS + safeName(model.name, taken)));
  }
  const manifest: KitManifest = {
    formatVersion: KIT_FORMAT,
    bedside: version,
    full,
    models,
    bases: bases.map(({ listing }) => listing),
    checksums: kit.checksums(MODELS),
  };
  await kit.add(KIT_FILE, jsonBytes(manifest));
  // What follows is not for the service worker: base models go to the browser's own storage.
  await addServiceWorker(kit, host.appFile);

  await addBases(kit, bases, (part) => host.advance((done = APP_SHARE + (1 - APP_SHARE) * part)));
  for (const [path, text] of Object.entries(hostingFiles(manifest))) await kit.add(path, text);
  const lines = Object.entries(kit.checksums()).map(([path, sum]) => `${sum}  ${path}\n`);
  await kit.add('SHA256SUMS', lines.join(''));
  const bytes = sum(kit.files.values(), sizeOf);
  return { manifest, files: kit.files, bytes };
}

async function sourcesFor(request: KitRequest, host: KitHost): Promise<CheckpointSource[]> {
  const sources = [...request.bases];
  for (const base of request.models.flatMap(({ files }) => readManifest(files).bases)) {
    const hashes = await Promise.all(sources.map((source) => source.hash()));
    if (hashes.includes(base.hash)) continue;
    const source = await host.base(base.name, base.hash);
    await checkBase(base, source);
    sources.push(source);
  }
  return sources;
}

async function addModel(
  kit: Contents,
  { name, files, changes = {} }: KitModel,
  folder: string,
): Promise<KitManifest['models'][number]> {
  const summary = readManifest(files);
  // IIS knows .txt, and may not know .md.
  const [file, card] = [`${folder}/model.zip`, `${folder}/card.txt`];
  await kit.add(file, zipModel(files));
  await kit.add(card, modelCard(summary));
  let given = 0;
  const options = await mapOptions(changes, async (value) => {
    if (!isDataFile(value)) return value;
    const kitFile = `${folder}/option-${++given}.bin`;
    await kit.add(kitFile, value.blob);
    return { name: value.name.replace(/^.*[/\\]/, ''), kitFile };
  });
  return { name, task: summary.task, file, card, options };
}

/** The most that a zip without the Zip64 extension can hold, less room for its own records. */
const ZIP_LIMIT = {
  bytes: 4e9,
  refusal: 'A zip holds at most 4 GB; share fewer models, or have "bedside kit" write a folder.',
};

export function zipKit({ files }: Kit): AsyncGenerator<Uint8Array> {
  const entries = [...files].map(([name, content]) => ({
    name,
    text: piecesOf(content),
    // These take seconds to deflate, and hardly shrink.
    stored: /\.(safetensors|bin|zip|png)$/.test(name),
  }));
  return writeZip(entries, ZIP_LIMIT);
}
