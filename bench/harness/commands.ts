import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SpawnOptions } from 'node:child_process';
import type { Context } from './row.ts';

/** Its output goes to standard error, because standard output is for the results. */
export async function run(command: string, args: string[], options?: SpawnOptions): Promise<void> {
  const [code] = await once(spawn(command, args, { stdio: ['ignore', 2, 2], ...options }), 'close');
  if (code !== 0) throw new Error(`"${[command, ...args].join(' ')}" failed.`);
}

export async function scratchFolder({ defer }: Context): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'bedside-bench-'));
  defer(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
