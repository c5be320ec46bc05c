import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from '../../src/numbers.ts';

function ticks(): { idle: number; all: number } {
  const times = cpus().map((cpu) => cpu.times);
  return {
    idle: sum(times.map(({ idle }) => idle)),
    all: sum(times.flatMap((each) => Object.values(each))),
  };
}

/** The share of all cores that is in use over the next half second. */
export async function busyShare(): Promise<number> {
  const before = ticks();
  await sleep(500);
  const after = ticks();
  return 1 - (after.idle - before.idle) / (after.all - before.all);
}
