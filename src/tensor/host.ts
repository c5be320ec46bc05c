import type { DeviceInfo, Recovery } from './options.ts';

/** What a platform lends to the tensor code, which itself uses neither Node's APIs nor the DOM. */
export interface DeviceHost {
  readonly cores: number;
  /**
   * Starts a thread that passes `start` to `serveKernels`, and resolves once it has the message.
   * Absent where memory cannot be shared, as on a page without cross-origin isolation.
   */
  readonly spawn?: (start: ThreadStart) => Promise<Releasable>;
  /** The WebGPU entry point, if the platform has one. */
  gpu(): Promise<(Releasable & { gpu: GPU }) | undefined>;
  /** Small values that outlive the process, such as which device won a speed trial. */
  readonly memo: {
    get(key: string): Promise<string | undefined>;
    set(key: string, value: string): Promise<void>;
  };
  readonly onRecovery?: (recovery: Recovery) => void;
}

export interface Releasable {
  release(): void;
}

/** The one message that a kernel thread receives. */
export interface ThreadStart {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  /** From 1: the calling thread is 0. */
  readonly thread: number;
}

/** A back end that is current until it is closed. */
export interface OpenDevice {
  readonly info: DeviceInfo;
  close(): void;
}
