import { findCached } from '../../hub/cache.ts';
import { pullCheckpoint } from '../../hub/pull.ts';
import type { Flags } from '../flags.ts';
import { print, say, showDownload } from '../terminal.ts';

export async function pull(name: string, flags: Flags): Promise<void> {
  const before = await findCached(name);
  const { hash, folder, files } = await pullCheckpoint(name, { onDownload: showDownload });
  if (before && before.hash !== hash) {
    say(`${name} has new weights; a model trained on the old ones needs --model ${before.folder}`);
  }
  say(`${name} is checked and ready for use offline.`);
  print(flags.json ? JSON.stringify({ name, hash, folder, files }) : folder);
}
