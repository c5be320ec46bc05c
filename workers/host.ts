/** What a browser lends to the tensor code. */
import { memo } from '../src/store/memo.ts';
import type { DeviceHost, Releasable, ThreadStart } from '../src/tensor/host.ts';

function spawn(start: ThreadStart): Promise<Releasable> {
  const worker = new Worker(new URL('./kernel-thread.ts', import.meta.url), { type: 'module' });
  return new Promise((resolve, reject) => {
    worker.onmessage = () => resolve({ release: () => worker.terminate() });
    worker.onerror = worker.onmessageerror = () => {
      worker.terminate();
      reject(new Error('A CPU thread could not start.'));
    };
    worker.postMessage(start);
  });
}

export const browserDeviceHost: DeviceHost = {
  cores: navigator.hardwareConcurrency,
  spawn: self.crossOriginIsolated ? spawn : undefined,
  gpu: async () => (navigator.gpu ? { gpu: navigator.gpu, release: () => {} } : undefined),
  memo,
};
