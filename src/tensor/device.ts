/** Chooses a back end and makes it the current one. */
import * as tf from '@tensorflow/tfjs';
import { UserError } from '../errors.ts';
import { openCpu } from './cpu/open.ts';
import type { DeviceHost, OpenDevice } from './host.ts';
import type { DeviceInfo, DeviceOptions, Precision } from './options.ts';
import { agrees, runTrial, type Trial } from './trial.ts';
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
  const verdict = await memo.get(verdictKey(gpu.info));
  if (verdict === 'webgpu') return gpu;
  const onGpu = verdict === 'cpu' ? undefined : await runTrial('f32').catch(() => undefined);
  gpu.close();

  const cpu = await openCpu();
  if (!onGpu) return cpu;
  const onCpu = { f32: await runTrial('f32'), int8: await runTrial('int8') };
  if (!(await judgeGpu(memo, gpu.info, onGpu, onCpu))) return cpu;
  cpu.close();
  return (await openGpu()) ?? openCpu();
}

function verdictKey(gpu: DeviceInfo): string {
  return `fastest beside ${gpu.description}`;
}

/** Whether `auto` takes this GPU from now on. One that finished no trial loses. */
export async function judgeGpu(
  memo: DeviceHost['memo'],
  gpu: DeviceInfo,
  onGpu: Trial | undefined,
  onCpu: Record<Precision, Trial>,
): Promise<boolean> {
  const wins = !!onGpu && agrees(onGpu, onCpu.f32) && onGpu.seconds < onCpu.int8.seconds;
  await memo.set(verdictKey(gpu), wins ? 'webgpu' : 'cpu');
  return wins;
}

/** `auto` passes this GPU over from now on, unless it wins another trial. */
export async function distrustGpu(memo: DeviceHost['memo'], gpu: DeviceInfo): Promise<void> {
  await memo.set(verdictKey(gpu), 'cpu');
}

let share = 1;

/** How much of its usual batch the device is given: less than 1 once memory has run short. */
export function batchShare(): number {
  return share;
}

export function setBatchShare(value: number): void {
  share = value;
}

/** Tokens in one pass: enough to fill a GPU, or few enough to stay in a CPU's cache. */
export function batchTokens(): number {
  return share * (tf.getBackend() === 'webgpu' ? 4096 : 1024);
}
