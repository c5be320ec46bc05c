/** Puts base models beside a built site, laid out as the local server offers them. */
import { createReadStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { UserError } from '../../errors.ts';
import { parseJson } from '../../json.ts';
import {
  INDEX_FILE,
  SITE_CHECKPOINTS,
  siteIndex,
  totalBytes,
  type SiteIndex,
} from '../../model/site-index.ts';
import {
  explainingRefusal,
  readTextIfPresent,
  removePartsIn,
  statIfPresent,
  writeWhole,
} from '../files.ts';
import type { CachedCheckpoint } from '../hub/cache.ts';

export async function checkSite(site: string): Promise<void> {
  // A bundler copies a folder of either name into the site that it builds.
  const isCopied = ['public', 'static'].includes(basename(resolve(site)));
  if (isCopied || (await statIfPresent(join(site, 'index.html')))) return;
  throw new UserError(
    `${site} has no index.html; give --site the built app (dist/app), a copy of it, or your own project's public folder.`,
  );
}

async function* bytesOf(path: string): AsyncIterable<Uint8Array> {
  yield* createReadStream(path);
}

/** @returns the model's folder in the site */
export function addToSite(
  site: string,
  name: string,
  { folder, ...index }: CachedCheckpoint,
): Promise<string> {
  const target = join(site, SITE_CHECKPOINTS, name);
  const listPath = join(site, SITE_CHECKPOINTS, INDEX_FILE);
  return explainingRefusal('write', target, async () => {
    const listed = siteIndex.safeParse(parseJson((await readTextIfPresent(listPath)) ?? '')).data;
    const others = listed?.models.filter((model) => model.name !== name) ?? [];
    const models = [...others, { name, bytes: totalBytes(index.files) }];
    const list: SiteIndex = { formatVersion: 1, hub: false, models };
    await mkdir(target, { recursive: true });
    await removePartsIn(target);
    await writeWhole(
      ...Object.keys(index.files).map((file): [string, AsyncIterable<Uint8Array>] => [
        join(target, file),
        bytesOf(join(folder, file)),
      ]),
      [join(target, INDEX_FILE), JSON.stringify(index, null, 2)],
      [listPath, JSON.stringify(list, null, 2)],
    );
    return target;
  });
}
