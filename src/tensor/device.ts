/** Chooses a back end and makes it the current one. */
import * as tf from '@tensorflow/tfjs';
import { UserError } from '../errors.ts';
import { openCpu } from './cpu/open.ts';
import type { DeviceHost, OpenDevice } from './host.ts';
import type { DeviceOptions } from './options.ts';
import { agrees, runTrial } from './trial.ts';
import { openWebGpu } from './webgpu/open.ts';

export async function openDevice(host: DeviceHost, options: DeviceOptions): Promise<OpenDevice> {
  const { device = 'auto', precision, threads } = options;
  const cpu = (): Promise<OpenDevice> => openCpu(host, { threads });
  if (device === 'webgpu') {
    if (precision === 'int8') {
      throw new UserError('int8 runs on the CPU only; choose the cpu device, or f32 precision.');
    }
    const gpu = await openWebGpu(host, { allowSoftware: true });
    if (!gpu) throw new UserError('This computer offers no WebGPU adapter; choose the cpu device.');
    return gpu;
  }
  if (device === 'cpu' || precision === 'int8') return cpu();
  return chooseDevice(host.memo, cpu, () => openWebGpu(host, { allowSoftware: false }));
}

/** The GPU, if it gives the CPU's answers and is faster. The verdict is remembered. */
export async function chooseDevice(
  memo: DeviceHost['memo'],
  openCpu: () => Promise<OpenDevice>,
  openGpu: () => Promise<OpenDevice | undefined>,
): Promise<OpenDevice> {
  const gpu = await openGpu().catch(() => undefined);
  if (!gpu) return openCpu();
  const key = `fastest beside ${gpu.info.description}`;
  const verdict = await memo.get(key);
  if (verdict === 'webgpu') return gpu;
  const onGpu = verdict === 'cpu' ? undefined : await runTrial('f32').catch(() => undefined);
  gpu.close();

  const cpu = await openCpu();
  if (!onGpu) return cpu;
  const gpuWins =
    agrees(onGpu, await runTrial('f32')) && onGpu.seconds < (await runTrial('int8')).seconds;
  await memo.set(key, gpuWins ? 'webgpu' : 'cpu');
  if (!gpuWins) return cpu;
  cpu.close();
  return (await openGpu()) ?? openCpu();
}

/** Tokens in one pass: enough to fill a GPU, or few enough to stay in a CPU's cache. */
export function batchTokens(): number {
  return tf.getBackend() === 'webgpu' ? 4096 : 1024;
}
