import type { DeviceHost, Releasable } from '../host.ts';
import { Heap } from './heap.ts';
import { JobBoard, type KernelName, type WasmExports } from './jobs.ts';

export interface Work {
  /** The kernel is called on ranges of `grain` that together cover 0 to `size`. */
  readonly size: number;
  readonly grain: number;
  /** Bytes of scratch memory for each thread. */
  readonly scratch?: number;
}

/** The compiled kernels, their memory, and the threads that run them. */
export class Pool {
  private readonly board: JobBoard;
  private scratch = 0;
  private scratchBytes = 0;

  private constructor(
    readonly heap: Heap,
    readonly wasm: WasmExports,
    private readonly helpers: readonly Releasable[],
  ) {
    this.board = new JobBoard(heap.memory, wasm, 0);
  }

  static async start(module: WebAssembly.Module, threads: number, host: DeviceHost): Promise<Pool> {
    const heap = new Heap();
    const { memory } = heap;
    const { spawn } = host;
    const { exports } = await WebAssembly.instantiate(module, { env: { memory } });
    const starts = spawn
      ? Array.from({ length: threads - 1 }, (_, i) => spawn({ module, memory, thread: i + 1 }))
      : [];
    // Threads are numbered without gaps, so those after one that cannot start are let go.
    const helpers: Releasable[] = [];
    for (const [i, start] of (await Promise.allSettled(starts)).entries()) {
      if (start.status === 'rejected') continue;
      if (i === helpers.length) helpers.push(start.value);
      else start.value.release();
    }
    return new Pool(heap, exports as WasmExports, helpers);
  }

  /** Counts the calling thread. */
  get threads(): number {
    return this.helpers.length + 1;
  }

  run(kernel: KernelName, { size, grain, scratch = 0 }: Work, ...args: number[]): void {
    if (scratch > this.scratchBytes) {
      const bytes = 2 ** Math.ceil(Math.log2(scratch + 64));
      const larger = this.heap.allocate(bytes * this.threads);
      if (this.scratch) this.heap.free(this.scratch);
      this.scratch = larger;
      this.scratchBytes = bytes;
    }
    this.board.run(
      {
        kernel,
        size,
        grain,
        scratch: this.scratch,
        scratchBytes: this.scratchBytes,
        args,
      },
      this.threads,
    );
  }

  close(): void {
    this.board.close();
    for (const helper of this.helpers) helper.release();
  }
}
