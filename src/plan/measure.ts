/** Times the back ends on the trial, and remembers their speeds for estimates. */
import { judgeGpu, openDevice } from '../tensor/device.ts';
import type { DeviceHost } from '../tensor/host.ts';
import type { DeviceInfo, Precision } from '../tensor/options.ts';
import { agrees, runTrial, type Trial } from '../tensor/trial.ts';
import { describeAdapter } from '../tensor/webgpu/open.ts';
import { ratesOf } from './rates.ts';
import type { ComputerReport, GpuReport, Rates } from './report.ts';
import { TRIAL_WORK } from './work.ts';

/** Long enough for the kernels to be optimised and a processor to leave its idle clock. */
const TRIAL_SECONDS = 0.6;

type Measured = Trial & { readonly speed: number; readonly rates: Rates };

function speedKey({ description }: DeviceInfo, precision: Precision): string {
  return `speed of ${description} in ${precision}`;
}

/** @param device The one that is open. */
async function measure(
  { memo }: DeviceHost,
  device: DeviceInfo,
  precision: Precision,
): Promise<Measured> {
  const trial = await runTrial(precision, TRIAL_SECONDS);
  const speed = TRIAL_WORK / trial.seconds;
  await memo.set(speedKey(device, precision), String(speed));
  return { ...trial, speed, rates: ratesOf({ frozen: speed, f32: speed }) };
}

async function findAdapter(
  host: DeviceHost,
): Promise<
  { state: 'unsupported' | 'no-adapter' } | { state: 'software' | 'hardware'; description: string }
> {
  const platform = await host.gpu();
  if (!platform) return { state: 'unsupported' };
  try {
    const adapter = await platform.gpu.requestAdapter({ powerPreference: 'high-performance' });
    if (!adapter) return { state: 'no-adapter' };
    const { description, software } = describeAdapter(adapter.info);
    return { state: software ? 'software' : 'hardware', description };
  } finally {
    platform.release();
  }
}

/**
 * The open device's multiply-adds a second: as last measured, or else measured now. Undefined for a
 * software adapter, on which even the trial is slow.
 */
export async function deviceSpeed(
  host: DeviceHost,
  device: DeviceInfo,
  precision: Precision,
): Promise<number | undefined> {
  if (device.kind === 'webgpu' && (await findAdapter(host)).state === 'software') return undefined;
  const known = await host.memo.get(speedKey(device, precision));
  return known ? Number(known) : (await measure(host, device, precision)).speed;
}

/**
 * Measures both back ends afresh, and renews the choice that `auto` makes. No device may be open.
 * @param advance Awaited before each trial with the share done. It may throw to stop the test.
 */
export async function testComputer(
  host: DeviceHost,
  threads: number | undefined,
  advance: (fraction: number) => Promise<void>,
): Promise<ComputerReport> {
  await advance(0);
  const cpu = await openDevice(host, { device: 'cpu', threads });
  let int8: Measured, f32: Measured;
  try {
    int8 = await measure(host, cpu.info, 'int8');
    await advance(1 / 3);
    f32 = await measure(host, cpu.info, 'f32');
  } finally {
    cpu.close();
  }
  await advance(2 / 3);
  const { description } = cpu.info;
  return {
    tested: Date.now(),
    cpu: { description, threaded: Boolean(host.spawn), int8: int8.rates, f32: f32.rates },
    gpu: await testGpu(host, { int8, f32 }),
  };
}

async function testGpu(host: DeviceHost, onCpu: Record<Precision, Trial>): Promise<GpuReport> {
  const adapter = await findAdapter(host);
  if (!('description' in adapter)) return adapter;
  const { description } = adapter;
  if (adapter.state === 'software') return { state: 'software', description };
  let onGpu: Measured | undefined;
  try {
    const gpu = await openDevice(host, { device: 'webgpu' });
    onGpu = await measure(host, gpu.info, 'f32').finally(() => gpu.close());
    return { state: agrees(onGpu, onCpu.f32) ? 'right' : 'wrong', description, f32: onGpu.rates };
  } catch (error) {
    return { state: 'failed', description, reason: (error as Error).message };
  } finally {
    await judgeGpu(host.memo, { kind: 'webgpu', description }, onGpu, onCpu);
  }
}
