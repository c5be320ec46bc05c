/** Messages and progress, on standard error. At most one bar shows at a time. */
import { SingleBar } from 'cli-progress';
import type { OnDownload } from '../hub/cache.ts';
import { duration, inert, plain } from './words.ts';

const LOG_INTERVAL_MS = 15_000;
/** Before this, the rate says more about starting up than about the work. */
const SETTLING_MS = 2000;
/** Time left comes from the rate over this long, so that a slow start is forgotten. */
const RATE_WINDOW_MS = 30_000;

interface Job {
  readonly name: string;
  readonly recent: { at: number; fraction: number }[];
  logged?: { at: number; step?: string };
}

const bar = new SingleBar({
  format: '{bar} {line}',
  barsize: 20,
  barCompleteChar: '█',
  barIncompleteChar: '░',
  clearOnComplete: true,
  // Cuts long lines, where the default would leave wrapping off in the terminal after a kill.
  linewrap: true,
});
let job: Job | undefined;

export function say(message: string): void {
  bar.stop();
  process.stderr.write(`${plain(message)}\n`);
}

export function endProgress(): void {
  bar.stop();
  job = undefined;
}

/**
 * A bar in a terminal; in a log, a plain line for each step and then one now and again.
 * A new `name` restarts the clock.
 */
export function showProgress(name: string, fraction: number, step?: string, detail?: string): void {
  const now = performance.now();
  if (job?.name !== name) job = { name, recent: [] };
  const { recent } = job;
  recent.push({ at: now, fraction });
  while (recent.length > 1 && now - recent[1].at > RATE_WINDOW_MS) recent.shift();
  const elapsed = now - recent[0].at;
  const rate = (fraction - recent[0].fraction) / elapsed;
  const line = [
    `${name}: ${Math.floor(100 * fraction)}%`,
    elapsed > SETTLING_MS && rate > 0 && `${duration((1 - fraction) / rate / 1000)} left`,
    step,
    detail,
  ]
    .filter(Boolean)
    .join(', ');
  if (process.stderr.isTTY) {
    if (bar.isActive) bar.update(fraction, { line: plain(line) });
    else bar.start(1, fraction, { line: plain(line) });
  } else if (!job.logged || job.logged.step !== step || now - job.logged.at >= LOG_INTERVAL_MS) {
    job.logged = { at: now, step };
    say(line);
  }
}

export const showDownload: OnDownload = ({ name, received, total }) => {
  showProgress('Downloading', received / total, `${Math.ceil(total / 1e6)} MB of ${name}`);
};

export function print(text: string): void {
  endProgress();
  process.stdout.write(`${inert(text)}\n`);
}
