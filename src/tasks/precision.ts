import type { DeviceInfo, DeviceOptions, Precision } from '../tensor/options.ts';

/**
 * The precision that a checkpoint runs in. Safe to import without TensorFlow.js.
 * @param usual What `auto` means for it on a CPU: its usual one, or the one it was trained in.
 */
export function precisionFor(
  { kind }: DeviceInfo,
  chosen: DeviceOptions['precision'],
  usual: Precision,
): Precision {
  if (kind === 'webgpu') return 'f32';
  return chosen === undefined || chosen === 'auto' ? usual : chosen;
}
