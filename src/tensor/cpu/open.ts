import * as tf from '@tensorflow/tfjs';
import { plain, relaxed as relaxedBuild } from 'virtual:kernels';
import { count } from '../../count.ts';
import type { DeviceHost, OpenDevice } from '../host.ts';
import { USEFUL_THREADS, type DeviceInfo } from '../options.ts';
import { registerFusedKernel } from '../tape.ts';
import { CpuBackend } from './backend.ts';
import { byElements } from './kernels.ts';
import { Pool } from './pool.ts';

const NAME = 'bedside-cpu';

export interface CpuOptions {
  readonly threads?: number;
  /** Whether to use relaxed SIMD. The default is to use it where the runtime has it. */
  readonly relaxed?: boolean;
}

/** Starts the CPU back end and makes it the current one. */
export async function openCpu(host: DeviceHost, options: CpuOptions = {}): Promise<OpenDevice> {
  const { threads = Math.min(host.cores, USEFUL_THREADS) } = options;
  const relaxedBytes = decode(relaxedBuild);
  const { relaxed = WebAssembly.validate(relaxedBytes) } = options;
  const module = await WebAssembly.compile(relaxed ? relaxedBytes : decode(plain));
  const pool = await Pool.start(module, threads, host);
  registerKernels();
  tf.registerBackend(NAME, () => new CpuBackend(pool));
  await tf.setBackend(NAME);
  const running = count(pool.threads, 'thread');
  const info: DeviceInfo = { kind: 'cpu', description: `CPU, ${running}` };
  if (host.spawn && pool.threads < threads) {
    const message = `A CPU thread could not start, so Bedside went on with ${running}.`;
    host.onRecovery?.({ message, device: info });
  }
  return { info, close: () => tf.removeBackend(NAME) };
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

function registerKernels(): void {
  if (tf.getKernelsForBackend(NAME).length > 0) return;
  tf.copyRegisteredKernels('cpu', NAME);
  registerFusedKernel(NAME);

  // The tape sums a tensor's gradients with Add, and the stock one is a loop over a callback.
  const stockAdd = tf.getKernel(tf.Add, NAME).kernelFunc;
  tf.unregisterKernel(tf.Add, NAME);
  tf.registerKernel({
    kernelName: tf.Add,
    backendName: NAME,
    kernelFunc: (call) => {
      const { a, b } = call.inputs as Record<'a' | 'b', tf.TensorInfo>;
      if (a.dtype !== 'float32' || !tf.util.arraysEqual(a.shape, b.shape)) return stockAdd(call);
      const backend = call.backend as CpuBackend;
      const sum = backend.allocate(a.shape);
      const addresses = [a, b, sum].map((tensor) => backend.address(tensor));
      backend.pool.run('add', byElements(tf.util.sizeFromShape(a.shape)), ...addresses);
      return sum;
    },
  });
}
