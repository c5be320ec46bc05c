/** One thread of the CPU back end. It takes a single message and then never yields. */
import { serveKernels } from '../src/tensor/cpu/thread.ts';
import type { ThreadStart } from '../src/tensor/host.ts';

self.onmessage = ({ data }: MessageEvent<ThreadStart>): void => {
  self.postMessage('started');
  serveKernels(data);
};
