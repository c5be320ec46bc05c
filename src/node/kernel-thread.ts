/** The entry point of a kernel thread. */
import { parentPort, workerData } from 'node:worker_threads';
import { serveKernels } from '../tensor/cpu/thread.ts';
import type { ThreadStart } from '../tensor/host.ts';

// Said first, because serving never returns to the event loop.
parentPort?.postMessage('ready');
serveKernels(workerData as ThreadStart);
