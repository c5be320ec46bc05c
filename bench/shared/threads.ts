import type { DeviceInfo, DeviceOptions } from '../../src/tensor/options.ts';

/** Bedside falls back to one thread without complaint, which would spoil a comparison. */
export function checkThreads(device: DeviceInfo, { threads }: DeviceOptions): DeviceInfo {
  if (device.kind === 'cpu' && !device.description.includes(` ${threads} thread`)) {
    throw new Error(`Bedside has "${device.description}", not ${threads} threads.`);
  }
  return device;
}
