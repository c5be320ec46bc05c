/** Opens a WebGPU device and makes it the current TensorFlow.js back end. */
import * as tf from '@tensorflow/tfjs';
import type { DeviceHost, OpenDevice } from '../host.ts';
import { registerFusedKernel } from '../tape.ts';

/** The name under which TensorFlow.js has registered its stock WebGPU kernels. */
const NAME = 'webgpu';

/** Not every platform marks these as fallback adapters. */
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|basic render/i;

/** Gives `undefined` when there is no adapter, or only a software one that is not allowed. */
export async function openWebGpu(
  host: DeviceHost,
  { allowSoftware }: { allowSoftware: boolean },
): Promise<OpenDevice | undefined> {
  const platform = await host.gpu();
  if (!platform) return undefined;
  let device: GPUDevice | undefined;
  const release = (): void => {
    device?.destroy();
    platform.release();
  };

  try {
    const adapter = await platform.gpu.requestAdapter({ powerPreference: 'high-performance' });
    const { description, software } = describeAdapter(adapter?.info);
    if (!adapter || (software && !allowSoftware)) {
      release();
      return undefined;
    }
    // The default limits are too small for a large vocabulary's embeddings.
    const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
    device = await adapter.requestDevice({
      requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
    });
    await install(device, adapter.info);
    const close = (): void => {
      tf.removeBackend(NAME);
      release();
    };
    return { info: { kind: 'webgpu', description }, close };
  } catch (error) {
    release();
    throw error;
  }
}

/** Browsers may withhold any of an adapter's details. */
export function describeAdapter(info: Partial<GPUAdapterInfo> = {}): {
  description: string;
  software: boolean;
} {
  const { vendor = '', architecture = '', device = '', description = '' } = info;
  const software =
    Boolean(info.isFallbackAdapter) || SOFTWARE.test([architecture, device, description].join());
  const name = `${vendor} ${architecture}`.trim() || description || 'unnamed adapter';
  return { description: `WebGPU, ${name}${software ? ' (software)' : ''}`, software };
}

async function install(device: GPUDevice, info: GPUAdapterInfo): Promise<void> {
  // The package reads WebGPU's globals as it loads, and a run on the CPU should not pay for it.
  const { GpuBackend } = await import('./backend.ts');
  // Forwarding computes small tensors in JavaScript, and reads them synchronously.
  tf.env().set('WEBGPU_CPU_FORWARD', false);
  if (NAME in tf.engine().registryFactory) tf.removeBackend(NAME);
  const backend = new GpuBackend(device, info);
  tf.registerBackend(NAME, () => backend);
  registerFusedKernel(NAME);
  await tf.setBackend(NAME);
}
