import { count } from '../../../count.ts';
import { isUserError } from '../../../errors.ts';
import { RunFolder } from '../../batch/folder.ts';
import { givenRedis, openQueue, promptly, withRedis } from '../../batch/queue.ts';
import { statusOf, type RunStatus } from '../../batch/status.ts';
import type { Flags } from '../flags.ts';
import { print, say } from '../terminal.ts';
import { duration, plain, table } from '../words.ts';

type Counts = Record<string, number> | undefined;

const FAILURES_SHOWN = 10;

export async function status(path: string, flags: Flags & { redis?: string }): Promise<void> {
  const folder = await RunFolder.open(path);
  const found = await statusOf(folder);
  const url = givenRedis(flags.redis);
  const queue = url && found.state === 'unfinished' ? await countsIn(url, folder) : undefined;
  print(flags.json ? JSON.stringify({ ...found, queue }) : describe(folder, found, queue));
}

/** The folder tells the rest, so Redis may be away. */
function countsIn(url: string, folder: RunFolder): Promise<Counts> {
  return withRedis(url, (link) =>
    promptly(openQueue(link, folder).getJobCounts('waiting', 'active')),
  ).catch((error: unknown) => {
    if (!isUserError(error)) throw error;
    say(error.message);
    return undefined;
  });
}

function describe(folder: RunFolder, found: RunStatus, queue: Counts): string {
  const { state, parts, notes, failures, workers, secondsLeft, results } = found;
  const ofNotes = notes
    ? `, with ${notes.done.toLocaleString('en')} of ${count(notes.total, 'note')}`
    : '';
  const rows = workers.map(({ name, parts, last }) => [name, String(parts), last]);
  return [
    `Done: ${parts.done.toLocaleString('en')} of ${count(parts.total, folder.noun)}${ofNotes}.`,
    queue && `In the queue: ${queue.active} under way, and ${queue.waiting} waiting.`,
    secondsLeft && `At the latest rate, ${duration(secondsLeft)} of work is left.`,
    rows.length > 0 && table([['Worker', 'Done', 'Last'], ...rows]),
    ...failures
      .slice(0, FAILURES_SHOWN)
      .map(({ part, reason }) => `Gave up on ${folder.title(part)}. ${plain(reason)}`),
    failures.length > FAILURES_SHOWN &&
      `${failures.length - FAILURES_SHOWN} more failed; --json lists all.`,
    state === 'finished' &&
      (results
        ? `The results are in ${results}.`
        : `The results are no longer in ${folder.results}. To write them again, run: bedside batch work ${folder.path}`),
  ]
    .filter(Boolean)
    .join('\n');
}
