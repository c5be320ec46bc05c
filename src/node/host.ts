/** What Node lends to the engine: threads, the GPU, a memo and checkpoints. */
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { EngineHost } from '../tasks/engine.ts';
import type { DeviceHost, Releasable, ThreadStart } from '../tensor/host.ts';
import { cacheFolder } from './cache-folder.ts';
import { openCheckpoint } from './checkpoint.ts';
import { readTextIfPresent, writeWhole } from './files.ts';
import { openDawn } from './gpu.ts';
import type { OnDownload } from './hub/cache.ts';

export interface HostOptions extends Pick<DeviceHost, 'onRecovery'> {
  /** Called as a checkpoint arrives from the Hub, and not at all for one that is cached. */
  readonly onDownload?: OnDownload;
}

export function nodeHost({ onDownload, onRecovery }: HostOptions = {}): EngineHost {
  return {
    cores: availableParallelism(),
    spawn,
    gpu: openDawn,
    memo,
    onRecovery,
    checkpoint: (name, accept) => openCheckpoint(name, { onDownload, accept }),
  };
}

async function spawn(start: ThreadStart): Promise<Releasable> {
  const entry = createRequire(import.meta.url).resolve('#kernel-thread');
  // Some of the parent's flags, such as --input-type, stop a worker from loading a file.
  const worker = new Worker(entry, { workerData: start, execArgv: [] });
  await once(worker, 'message');
  // Unheard, its death would end the process. The others take its work, or its task times out.
  worker.on('error', () => {}).unref();
  return { release: () => void worker.terminate() };
}

function memoPath(key: string): string {
  return join(cacheFolder(), 'memo', `v1-${encodeURIComponent(key)}`);
}

const memo: DeviceHost['memo'] = {
  get: (key) => readTextIfPresent(memoPath(key)),
  async set(key, value) {
    const path = memoPath(key);
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeWhole([path, value]);
    } catch {
      // A read-only cache costs only the time to work the value out again.
    }
  },
};
