import { version } from '../../../../package.json';
import { UserError } from '../../../errors.ts';
import { RunFolder } from '../../batch/folder.ts';
import { workOptions } from '../../batch/options.ts';
import { givenRedis, withRedis } from '../../batch/queue.ts';
import { shardPerformer } from '../../batch/shards.ts';
import { trialPerformer } from '../../batch/trials.ts';
import { RunWorker } from '../../batch/worker.ts';
import { checkWritable } from '../../files.ts';
import type { Flags } from '../flags.ts';
import { onInterrupt, STOP_SIGNALS } from '../interrupt.ts';
import { print, say } from '../terminal.ts';
import { withEngine } from '../with-engine.ts';

export async function work(
  path: string,
  flags: Flags & { redis?: string; model?: string; retry?: boolean },
): Promise<void> {
  const folder = await RunFolder.open(path);
  const { manifest } = folder;
  if (manifest.version !== version) {
    throw new UserError(
      `${path} was submitted by Bedside ${manifest.version}, and this is ${version}; work on it with the same version.`,
    );
  }
  if (manifest.kind === 'sweep' && flags.model !== undefined) {
    throw new UserError('A sweep names its own base models; leave --model out.');
  }
  await checkWritable(path);
  const { failed, open, isFinished } = await withRedis(givenRedis(flags.redis), (link) =>
    withEngine({ ...flags, precision: manifest.precision }, async (engine) => {
      const performer = await (manifest.kind === 'sweep'
        ? trialPerformer(engine, folder)
        : shardPerformer(engine, folder, manifest, flags.model));
      if (flags.retry) await folder.forgetFailures();
      await folder.reopenIfResultsGone();
      const stop = new AbortController();
      onInterrupt(() => stop.abort(), STOP_SIGNALS);
      say(`Working on ${path} (${engine.device.description}).`);
      const leaseSeconds = workOptions.parse(flags).lease;
      return new RunWorker({
        link,
        folder,
        performer,
        leaseSeconds,
        signal: stop.signal,
        say,
      }).run();
    }),
  );
  if (isFinished) return print(`The results are in ${folder.results}.`);
  if (open.length > 0) return say('Stopped. Other workers, or a later one, will do the rest.');
  const others = failed.length > 1 ? ` and ${failed.length - 1} more` : '';
  throw new UserError(
    `The run has no results, because ${folder.title(failed[0])}${others} failed; see why with "bedside batch status ${path}", then work with --retry.`,
  );
}
