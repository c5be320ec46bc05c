/** A kit's base models, laid out as any site offers them to the app. */
import { jsonBytes } from '../json.ts';
import { isHubName } from '../model/hub-name.ts';
import {
  bearsRounding,
  ROUNDED_FILE,
  ROUNDED_INDEX,
  roundWeights,
  writeRoundedIndex,
} from '../model/rounded.ts';
import {
  INDEX_FILE,
  SITE_CHECKPOINTS,
  totalBytes,
  type CheckpointIndex,
  type SiteIndex,
} from '../model/site-index.ts';
import {
  FILES_BESIDE_WEIGHTS,
  TOKENIZER_FILE,
  VOCABULARY_FILES,
  type CheckpointSource,
} from '../model/source.ts';
import { openWeights, requireWeights } from '../model/weights-files.ts';
import { safeName, sizeOf, type Content, type Contents } from './contents.ts';
import type { KitManifest } from './manifest.ts';
import type { KitOptions } from './options.ts';

export interface PlannedBase {
  readonly source: CheckpointSource;
  readonly listing: KitManifest['bases'][number];
}

/** Each set of weights once. A folder, or a name that other weights have, gets a name under `local/`. */
export async function planBases(
  sources: readonly CheckpointSource[],
  weights: KitOptions['weights'],
): Promise<PlannedBase[]> {
  const planned = new Map<string, PlannedBase>();
  const taken = new Set<string>();
  for (const source of sources) {
    const hash = await source.hash();
    if (planned.has(hash)) continue;
    const isFree = isHubName(source.name) && !taken.has(source.name.toLowerCase());
    const name = isFree
      ? source.name
      : `local/${safeName(`${hash.slice(0, 8)} ${source.name.replace(/^.*[/\\]/, '')}`, taken)}`;
    taken.add(name.toLowerCase());
    const rounded =
      (await requireWeights(source)).rounded !== undefined ||
      (weights === 'auto' ? bearsRounding(hash) : weights === 'int8');
    planned.set(hash, { source, listing: { name, hash, rounded } });
  }
  return [...planned.values()];
}

/** @param advance Is told the share of the work that is done. */
export async function addBases(
  kit: Contents,
  bases: readonly PlannedBase[],
  advance: (fraction: number) => Promise<void>,
): Promise<void> {
  const models: SiteIndex['models'] = [];
  for (const [i, base] of bases.entries()) {
    const { name, hash } = base.listing;
    const index = await addBase(kit, base, (part) => advance((i + part) / bases.length));
    await kit.add(`${SITE_CHECKPOINTS}/${name}/${INDEX_FILE}`, jsonBytes(index));
    models.push({ name, hash, bytes: totalBytes(index.files) });
  }
  const site: SiteIndex = { formatVersion: 1, hub: false, models };
  await kit.add(`${SITE_CHECKPOINTS}/${INDEX_FILE}`, jsonBytes(site));
}

async function addBase(
  kit: Contents,
  { source, listing: { name, hash, rounded } }: PlannedBase,
  advance: (fraction: number) => Promise<void>,
): Promise<CheckpointIndex> {
  const files: CheckpointIndex['files'] = {};
  const checksums: Record<string, string> = {};
  const add = (file: string, content: Exclude<Content, string>): Promise<string> => {
    files[file] = sizeOf(content);
    return kit.add(`${SITE_CHECKPOINTS}/${name}/${file}`, content);
  };
  const unread = (await source.open(TOKENIZER_FILE)) ? VOCABULARY_FILES : [];
  for (const file of FILES_BESIDE_WEIGHTS.filter((each) => !unread.includes(each))) {
    const content = await source.open(file);
    if (content) checksums[file] = await add(file, content);
  }
  const weights = await requireWeights(source);
  if (rounded && !weights.rounded) {
    const own = await add(ROUNDED_FILE, await roundWeights(await openWeights(source), advance));
    await add(ROUNDED_INDEX, writeRoundedIndex(hash, own));
  } else {
    for (const [file, content] of weights.all) await add(file, content);
  }
  await advance(1);
  return { formatVersion: 1, hash, files, checksums };
}
