import { constants } from 'node:os';
import { endProgress } from './terminal.ts';

/** npm passes on a signal that the terminal has already sent, so one press can arrive twice. */
const ECHO_MS = 1000;

/** Exits with the code that a shell gives to a process killed by `signal`. */
export function quit(signal: NodeJS.Signals): never {
  endProgress();
  process.exit(128 + constants.signals[signal]);
}

/** For a command that a supervisor may run. */
export const STOP_SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM'];

/** The first Ctrl-C, or other of `signals`, calls `stop`, and the second quits. */
export function onInterrupt(
  stop: () => void,
  signals: readonly NodeJS.Signals[] = ['SIGINT'],
): void {
  let firstAt: number | undefined;
  const hear = (signal: NodeJS.Signals): void => {
    if (firstAt === undefined) {
      firstAt = performance.now();
      stop();
    } else if (performance.now() - firstAt > ECHO_MS) {
      quit(signal);
    }
  };
  for (const signal of signals) process.on(signal, hear);
}
