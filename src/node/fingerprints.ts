/** Hashes that tell whether a run has the model and the options that an earlier one had. */
import { createHash } from 'node:crypto';
import { replaceFiles } from '../file-options.ts';
import { piecesOf } from '../kit/contents.ts';
import { CARD_FILE, MANIFEST_FILE } from '../tasks/archive.ts';
import { readManifest } from '../tasks/manifest.ts';
import type { ModelFiles } from '../tasks/types.ts';
import { hashText } from './files.ts';

/** Leaves out how its training went, which differs each time for a checkpoint that runs as it is. */
export function hashModel(files: ModelFiles): string {
  const manifest = { ...readManifest(files), report: undefined, check: undefined };
  const hash = createHash('sha256').update(JSON.stringify(manifest));
  for (const name of Object.keys(files).sort()) {
    if (name !== MANIFEST_FILE && name !== CARD_FILE) hash.update(name).update(files[name]);
  }
  return hash.digest('hex');
}

/** A file counts by its contents. */
export async function hashOptions(options: Record<string, unknown>): Promise<string> {
  const hashed = await replaceFiles(options, async ({ blob }) => {
    const hash = createHash('sha256');
    for await (const piece of piecesOf(blob)) hash.update(piece);
    return hash.digest('hex');
  });
  return hashText(
    JSON.stringify(
      Object.keys(hashed)
        .sort()
        .map((key) => [key, hashed[key]]),
    ),
  );
}
