/**
 * A thread that ends its process when one input costs too much. It counts processor time, so a busy
 * machine does not set it off. Each message starts an input, and gives its allowance.
 */
import { writeSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import type { Allowance } from './cage.ts';

const usage = (): Allowance => {
  const { user, system } = process.cpuUsage();
  return { seconds: (user + system) / 1e6, megabytes: process.memoryUsage.rss() / 2 ** 20 };
};

let watch: NodeJS.Timeout | undefined;

parentPort!.on('message', (allowance?: Allowance) => {
  clearInterval(watch);
  if (!allowance) return;
  const before = usage();
  watch = setInterval(() => {
    const now = usage();
    for (const unit of ['seconds', 'megabytes'] as const) {
      if (now[unit] - before[unit] <= allowance[unit]) continue;
      writeSync(2, `It took over ${allowance[unit].toFixed(1)} ${unit}.`);
      process.kill(process.pid, 'SIGKILL');
    }
  }, 25);
});
parentPort!.postMessage('ready');
