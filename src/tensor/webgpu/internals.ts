/** Every use of what TensorFlow.js 4.22 keeps private in its WebGPU back end. */
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import type { BufferPool } from './pool.ts';

interface Internals {
  commandEncoder: GPUCommandEncoder | null;
  computePassEncoder: GPUComputePassEncoder | null;
  bufferManager: BufferPool;
}

function internals(backend: WebGPUBackend): Internals {
  return backend as unknown as Internals;
}

export function replacePool(backend: WebGPUBackend, pool: BufferPool): void {
  internals(backend).bufferManager = pool;
}

export function hasCommands(backend: WebGPUBackend): boolean {
  return internals(backend).commandEncoder !== null;
}

function commandEncoder(backend: WebGPUBackend): GPUCommandEncoder {
  backend.ensureCommandEncoderReady();
  return internals(backend).commandEncoder as GPUCommandEncoder;
}

/** The encoder that stock kernels use, ready for copies. */
export function copyEncoder(backend: WebGPUBackend): GPUCommandEncoder {
  backend.endComputePassEncoder();
  return commandEncoder(backend);
}

/** The pass that stock kernels use, so that theirs and ours run in order. */
export function computePass(backend: WebGPUBackend): GPUComputePassEncoder {
  return (internals(backend).computePassEncoder ??= commandEncoder(backend).beginComputePass());
}
