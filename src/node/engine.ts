import { Engine } from '../tasks/engine.ts';
import type { DeviceOptions } from '../tensor/options.ts';
import { nodeHost, type HostOptions } from './host.ts';

/** One engine at a time in a process. Close it when done. */
export function openEngine({
  onDownload,
  onRecovery,
  ...device
}: DeviceOptions & HostOptions = {}): Promise<Engine> {
  return Engine.open(nodeHost({ onDownload, onRecovery }), device);
}
