import type { ThreadStart } from '../host.ts';
import { JobBoard, type WasmExports } from './jobs.ts';

/** The whole life of a kernel thread. Returns when the device closes. */
export function serveKernels({ module, memory, thread }: ThreadStart): void {
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  new JobBoard(memory, exports as WasmExports, thread).serve();
}
