import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { count } from '../../../count.ts';
import { isUserError, UserError } from '../../../errors.ts';
import { buildKit, zipKit, type Kit, type KitModel } from '../../../kit/build.ts';
import { piecesOf } from '../../../kit/contents.ts';
import { kitOptions } from '../../../kit/options.ts';
import { ownBasesWarning } from '../../../kit/own-bases.ts';
import { DEFAULT_CHECKPOINT, type CheckpointSource } from '../../../model/source.ts';
import { readManifest } from '../../../tasks/manifest.ts';
import { builtSite } from '../../built-site.ts';
import { openCheckpoint } from '../../checkpoint.ts';
import {
  checkNewFolder,
  checkWritable,
  statIfPresent,
  writeWholeFolder,
  type NamedContent,
} from '../../files.ts';
import { nodeHost } from '../../host.ts';
import { modelName, readModel } from '../../saved-model.ts';
import type { Flags } from '../flags.ts';
import { endingOf, writeOutputFile, writing } from '../output.ts';
import { changesForEach } from '../task-flags.ts';
import { print, say, showDownload, showProgress } from '../terminal.ts';

export type KitFlags = Flags & { out: string; model?: string[] };

export async function kit(paths: string[], flags: KitFlags): Promise<void> {
  const { out, model: named = [] } = flags;
  const options = kitOptions.parse(flags);
  const site = builtSite();
  const isZip = endingOf(out) === 'zip';
  await (isZip ? checkNewFile(out) : checkNewFolder(out));
  const models = await readModels(paths, flags);
  const bases: CheckpointSource[] = [];
  for (const name of named) bases.push(await open(name));
  if (named.length === 0 && (options.full || models.length === 0)) {
    bases.push(...(await defaultBase()));
  }
  await checkModels(models, bases);

  const made = await buildKit(
    { ...options, models, bases },
    {
      appFile: (path) => readFile(join(site, path)).catch(() => undefined),
      base: open,
      sha256: () => createHash('sha256'),
      advance: async (fraction) => showProgress('Packing', fraction),
    },
  );
  await (isZip ? writeOutputFile(out, zipKit(made)) : writeFolder(out, made));
  const size = `${(made.bytes / 1e6).toFixed(1)} MB${isZip ? ' unpacked' : ''}`;
  say(`Wrote a kit of ${count(models.length, 'trained model')} to ${out} (${size}).`);
  say('Copy it to any web server, or run "node start.mjs" in it. Its README.md says more.');
  const warning = ownBasesWarning(made.manifest.bases.map(({ name }) => name));
  if (warning) say(warning);
  if (flags.json) print(JSON.stringify({ out, bytes: made.bytes, ...made.manifest }));
}

function open(name: string): Promise<CheckpointSource> {
  return openCheckpoint(name, { onDownload: showDownload });
}

async function checkNewFile(out: string): Promise<void> {
  await checkWritable(out);
  if (await statIfPresent(out))
    throw new UserError(`${out} is already there; choose another --out.`);
}

function writeFolder(out: string, { files }: Kit): Promise<void> {
  const entries = [...files].map(([path, content]): NamedContent => [path, piecesOf(content)]);
  return writing(out, () => writeWholeFolder(out, entries));
}

async function defaultBase(): Promise<CheckpointSource[]> {
  try {
    return [await open(DEFAULT_CHECKPOINT)];
  } catch (error) {
    if (!isUserError(error)) throw error;
    say(error.message);
    say('The kit goes without the default base model; give --model a folder to add one.');
    return [];
  }
}

async function readModels(paths: readonly string[], flags: Flags): Promise<KitModel[]> {
  const models = [];
  for (const path of paths) models.push({ name: modelName(path), files: await readModel(path) });
  const changes = await changesForEach(
    models.map(({ files }) => readManifest(files).task),
    flags,
  );
  return models.map((model, i) => ({ ...model, changes: changes[i] }));
}

/** Loads each, so that a damaged model or a bad lexicon is found here and not on a ward. */
async function checkModels(
  models: readonly KitModel[],
  given: readonly CheckpointSource[],
): Promise<void> {
  if (models.length === 0) return;
  const byHash = new Map<string, CheckpointSource>();
  for (const source of given) byHash.set(await source.hash(), source);
  let needed: readonly { name: string; hash: string }[] = [];
  const checkpoint = async (name: string): Promise<CheckpointSource> =>
    byHash.get(needed.find((base) => base.name === name)?.hash ?? '') ?? open(name);
  const { Engine } = await import('../../../tasks/engine.ts');
  const engine = await Engine.open({ ...nodeHost(), checkpoint }, { device: 'cpu', threads: 1 });
  try {
    for (const [i, { files, changes }] of models.entries()) {
      showProgress('Checking', i / models.length);
      needed = readManifest(files).bases;
      (await engine.load(files, undefined, changes)).dispose();
    }
  } finally {
    engine.close();
  }
}
