import { findCached } from '../../hub/cache.ts';
import { pullCheckpoint } from '../../hub/pull.ts';
import { addToSite, checkSite } from '../../server/static-site.ts';
import type { Flags } from '../flags.ts';
import { print, say, showDownload } from '../terminal.ts';

export async function pull(name: string, { site, json }: Flags & { site?: string }): Promise<void> {
  if (site !== undefined) await checkSite(site);
  const before = await findCached(name);
  const pulled = await pullCheckpoint(name, { onDownload: showDownload });
  const { hash, files } = pulled;
  if (before && before.hash !== hash) {
    say(`${name} has new weights; a model trained on the old ones needs --model ${before.folder}`);
  }
  const folder = site === undefined ? pulled.folder : await addToSite(site, name, pulled);
  say(`${name} is checked and ready ${site === undefined ? 'for use offline' : `in ${site}`}.`);
  print(json ? JSON.stringify({ name, hash, folder, files }) : folder);
}
