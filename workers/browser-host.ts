/** What a browser lends to the tensor code. */
import { memo } from '../src/store/memo.ts';
import type { DeviceHost, Releasable, ThreadStart } from '../src/tensor/host.ts';

function spawn(worker: Worker, start: ThreadStart): Promise<Releasable> {
  return new Promise((resolve, reject) => {
    worker.onmessage = () => resolve({ release: () => worker.terminate() });
    worker.onerror = worker.onmessageerror = () => {
      worker.terminate();
      reject(new Error('A CPU thread could not start.'));
    };
    worker.postMessage(start);
  });
}

/** @param newThread Starts a worker on kernel-thread.ts. */
export function browserHost(newThread: () => Worker): DeviceHost {
  return {
    cores: navigator.hardwareConcurrency,
    spawn: self.crossOriginIsolated ? (start) => spawn(newThread(), start) : undefined,
    gpu: async () => (navigator.gpu ? { gpu: navigator.gpu, release: () => {} } : undefined),
    memo,
  };
}
