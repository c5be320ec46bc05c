import { isUserError } from '../../../errors.ts';
import { DEFAULT_CHECKPOINT } from '../../../model/source.ts';
import { builtSite } from '../../built-site.ts';
import { cacheCheckpoint } from '../../hub/cache.ts';
import { serveApp } from '../../server/app.ts';
import { LOOPBACK } from '../../server/guard.ts';
import type { Flags } from '../flags.ts';
import { appOptions } from '../options.ts';
import { print, say, showDownload } from '../terminal.ts';

export async function app(flags: Flags): Promise<void> {
  const { port } = appOptions.parse(flags);
  await serveApp(builtSite(), port);
  if (flags.pull) {
    await cacheCheckpoint(DEFAULT_CHECKPOINT, { onDownload: showDownload }).catch(
      (error: unknown) => {
        if (!isUserError(error)) throw error;
        say(error.message);
        say('The app still opens: it can take a model folder, or train the word-count baseline.');
      },
    );
  }
  print(`Bedside is at http://${LOOPBACK}:${port}/ (press Ctrl-C to stop it)`);
}
