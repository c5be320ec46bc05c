/** The process in which readers run. It answers each input with an outcome, or dies. */
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { isUserError } from '../../errors.ts';
import type { Outcome, Trial } from './cage.ts';
import { READERS } from './readers.ts';
import { SECRET } from './secret.ts';

const watchdog = new Worker(new URL('watchdog.mjs', import.meta.url));

async function attempt({ reader, files, allowance }: Trial): Promise<Outcome> {
  const before = process.memoryUsage().arrayBuffers;
  const said: string[] = [];
  let outcome: Outcome = { kind: 'read' };
  try {
    await READERS[reader](files, (message) => void said.push(message));
  } catch (error) {
    if (!isUserError(error)) return { kind: 'fault', message: String(error.stack).slice(0, 900) };
    said.push(error.message);
    outcome = { kind: 'refused', message: error.message };
  }
  // The watchdog cannot see a buffer that nothing has written to.
  const megabytes = (process.memoryUsage().arrayBuffers - before) / 2 ** 20;
  if (megabytes > allowance.megabytes) {
    return { kind: 'fault', message: `It left ${Math.round(megabytes)} megabytes of buffers.` };
  }
  const leak = said.find((message) => message.toLowerCase().includes(SECRET));
  return leak ? { kind: 'fault', message: `It quoted a note: ${leak.slice(0, 300)}` } : outcome;
}

process.on('message', async (trial: Trial) => {
  watchdog.postMessage(trial.allowance);
  const outcome = await attempt(trial);
  watchdog.postMessage(undefined);
  process.send!(outcome);
});
process.on('disconnect', () => process.exit());
await once(watchdog, 'message');
process.send!('ready');
