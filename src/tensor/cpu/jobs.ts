/**
 * How threads share a kernel's work, through a block of the shared memory. The caller describes a
 * job and then deals its tasks out in runs, one for each thread. A thread starts on its own run, so
 * the same rows stay in its cache from one kernel to the next, and then takes from the others', so
 * a slow or late thread holds nobody up.
 */
import { DeviceFault } from '../faults.ts';
import { MOST_THREADS } from '../options.ts';

/** The exports of `wasm/index.ts` that run as jobs. */
export type KernelName =
  | 'activate'
  | 'activateGradient'
  | 'adamW'
  | 'add'
  | 'addNorm'
  | 'addNormGradient'
  | 'attention'
  | 'attentionGradient'
  | 'crossEntropy'
  | 'crossEntropyGradient'
  | 'dropout'
  | 'embed'
  | 'embedGradient'
  | 'linear'
  | 'matmul'
  | 'pack'
  | 'pool'
  | 'poolGradient'
  | 'rotary'
  | 'scaleColumns'
  | 'sumRows'
  | 'unpack';

type Helper =
  | 'attentionGradientScratch'
  | 'attentionScratch'
  | 'balance'
  | 'feedbackWords'
  | 'linearBlocks'
  | 'linearScratch'
  | 'matmulScratch'
  | 'matmulTasks'
  | 'packScratch'
  | 'packedWords'
  | 'prepareFeedback'
  | 'squaredNorm';

export type WasmExports = Record<KernelName | Helper, (...args: number[]) => number>;

export interface Job {
  readonly kernel: KernelName;
  /** The range 0 to `size` is cut into tasks of `grain`. */
  readonly size: number;
  readonly grain: number;
  /** Thread `t` has the `scratchBytes` from `scratch + t * scratchBytes`. */
  readonly scratch: number;
  readonly scratchBytes: number;
  readonly args: readonly number[];
}

/** The module's own data lies below the block, and the heap above it. */
const BLOCK_START = 0x8000;
export const HEAP_START = 0x10000;

// Counters, each on a cache line of its own.
const THREADS = 0;
const UNFINISHED = 32;
const SLEEPERS = 64;
const BELL = 96;
const FAILED = 128;
const CLOSED = 129;
const COUNTERS = 160 + 32 * MOST_THREADS;

/** The counter of tasks that are left in a thread's run. */
function unclaimed(thread: number): number {
  return 160 + 32 * thread;
}

function firstTask(thread: number, threads: number, tasks: number): number {
  return Math.ceil((tasks * thread) / threads);
}

/** The description's fields come before the kernel's arguments. */
const FIELDS = 6;

/** Waking a thread costs about 100 µs, so it spins through the gaps between a step's kernels. */
const SPINS = 200_000;
/** Milliseconds that one task may take before its thread counts as dead. */
const PATIENCE = 30_000;
/** A longer gap between two looks at the clock is a sleep of the whole computer or process. */
const LONGEST_TICK = 100;

function threadFault(what: string): DeviceFault {
  return new DeviceFault('thread', `${what}; try again with one thread, or on another device.`);
}

export class JobBoard {
  private readonly counters: Int32Array;
  private readonly description: Float64Array;
  /** A job names its kernel by its place among the module's exports. */
  private readonly names: KernelName[];
  /** A thread that was given up for dead may yet write, so its memory is never used again. */
  private loss: DeviceFault | undefined;

  constructor(
    memory: WebAssembly.Memory,
    private readonly wasm: WasmExports,
    private readonly thread: number,
  ) {
    this.names = Object.keys(wasm) as KernelName[];
    this.counters = new Int32Array(memory.buffer, BLOCK_START, COUNTERS);
    this.description = new Float64Array(memory.buffer, BLOCK_START + 4 * COUNTERS, 32);
  }

  /** Takes part in the job, and returns when all of it is done. */
  run({ kernel, size, grain, scratch, scratchBytes, args }: Job, threads: number): void {
    if (this.loss) throw this.loss;
    const { counters } = this;
    const tasks = Math.ceil(size / grain);
    const index = this.names.indexOf(kernel);
    this.description.set([index, size, grain, scratch, scratchBytes, args.length, ...args]);
    Atomics.store(counters, UNFINISHED, tasks);
    Atomics.store(counters, THREADS, threads);
    for (let thread = 0; thread < threads; thread++) {
      const share = firstTask(thread + 1, threads, tasks) - firstTask(thread, threads, tasks);
      Atomics.store(counters, unclaimed(thread), share);
    }
    if (tasks > 1 && Atomics.load(counters, SLEEPERS) > 0) this.ring();
    this.drain();
    this.awaitHelpers();
    if (Atomics.exchange(counters, FAILED, 0)) throw threadFault(`The ${kernel} kernel failed`);
  }

  /** Helps with every job until `close`. */
  serve(): void {
    const { counters } = this;
    const own = unclaimed(this.thread);
    while (!Atomics.load(counters, CLOSED)) {
      this.drain();
      let spins = SPINS;
      while (spins > 0 && Atomics.load(counters, own) <= 0) spins--;
      if (spins > 0) continue;
      const bell = Atomics.load(counters, BELL);
      Atomics.add(counters, SLEEPERS, 1);
      const idle = Atomics.load(counters, own) <= 0 && !Atomics.load(counters, CLOSED);
      if (idle) Atomics.wait(counters, BELL, bell);
      Atomics.sub(counters, SLEEPERS, 1);
    }
  }

  close(): void {
    Atomics.store(this.counters, CLOSED, 1);
    this.ring();
  }

  /** At most one task a thread is left, and a page's main thread may not block. */
  private awaitHelpers(): void {
    for (let waited = 0, looked = Infinity; waited < PATIENCE;) {
      for (let spins = 0; spins < SPINS; spins++) {
        if (Atomics.load(this.counters, UNFINISHED) <= 0) return;
      }
      const now = performance.now();
      waited += Math.max(0, Math.min(now - looked, LONGEST_TICK));
      looked = now;
    }
    throw (this.loss = threadFault('A CPU thread stopped responding'));
  }

  private ring(): void {
    Atomics.add(this.counters, BELL, 1);
    Atomics.notify(this.counters, BELL);
  }

  private drain(): void {
    const threads = Atomics.load(this.counters, THREADS);
    for (let i = 0; i < threads; i++) this.drainRun((this.thread + i) % threads, threads);
  }

  private drainRun(owner: number, threads: number): void {
    const { counters, description } = this;
    for (let left; (left = Atomics.sub(counters, unclaimed(owner), 1)) > 0;) {
      // Read after the claim: the job cannot be replaced while one of its tasks is unfinished.
      const [index, size, grain, scratch, scratchBytes, count] = description;
      const from = (firstTask(owner + 1, threads, Math.ceil(size / grain)) - left) * grain;
      const args = [from, Math.min(size, from + grain), scratch + this.thread * scratchBytes];
      for (let i = 0; i < count; i++) args.push(description[FIELDS + i]);
      try {
        this.wasm[this.names[index]](...args);
      } catch {
        Atomics.store(counters, FAILED, 1);
      }
      Atomics.sub(counters, UNFINISHED, 1);
    }
  }
}
