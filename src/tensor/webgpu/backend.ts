/**
 * TensorFlow.js's WebGPU back end, with the fused kernels recorded among its own. It also replaces
 * the buffer pool, uploads and reads, so that memory stays flat and failed work throws.
 */
import * as tf from '@tensorflow/tfjs';
import type { Tensor } from '@tensorflow/tfjs';
import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import { finite } from '../faults.ts';
import type { FusedBackend, Kernels } from '../kernels.ts';
import { Faults } from './faults.ts';
import { computePass, copyEncoder, hasCommands, replacePool } from './internals.ts';
import { gpuKernels } from './kernels.ts';
import { BufferPool } from './pool.ts';
import { Recorder, type Call } from './recorder.ts';
import type { Shader } from './shader.ts';

/** A pass's buffers, by their names in its text. */
export type Bindings = Readonly<Record<string, Tensor | undefined>>;

export class GpuBackend extends WebGPUBackend implements FusedBackend {
  readonly kernels: Kernels = gpuKernels(this);
  /** Since the device was opened, stock kernels included. */
  dispatches = 0;
  private readonly pool = new BufferPool(this.device);
  private readonly faults = new Faults(this.device);
  private readonly recorder = new Recorder(this.device, this.pool);
  private lastStep: Promise<unknown> | undefined;

  constructor(device: GPUDevice, info: GPUAdapterInfo) {
    super(device, info);
    replacePool(this, this.pool);
  }

  dispatch(shader: Shader, bindings: Bindings, call: Call): void {
    if (call.groups === 0) return;
    const buffers = shader.buffers.map(({ name }) => bindings[name] && this.buffer(bindings[name]));
    this.recorder.record(computePass(this), shader, buffers, call);
    this.dispatches++;
    if (this.recorder.full) this.submitQueue();
  }

  /** Offsets and `size` count elements. */
  copy(from: Tensor, fromOffset: number, to: Tensor, toOffset: number, size: number): void {
    const [source, target] = [this.buffer(from), this.buffer(to)];
    copyEncoder(this).copyBufferToBuffer(source, 4 * fromOffset, target, 4 * toOffset, 4 * size);
  }

  clear(tensor: Tensor): void {
    const buffer = this.buffer(tensor);
    copyEncoder(this).clearBuffer(buffer, 0, 4 * tensor.size);
  }

  /** Waits for the work before the previous call, so that the GPU always has one step in hand. */
  async keepPace(): Promise<void> {
    this.submitQueue();
    const earlier = this.lastStep;
    // A lost device is reported by the next read.
    this.lastStep = this.queue.onSubmittedWorkDone().catch(() => {});
    await earlier;
  }

  override runWebGPUProgram(...args: Parameters<WebGPUBackend['runWebGPUProgram']>): tf.TensorInfo {
    this.dispatches++;
    return super.runWebGPUProgram(...args);
  }

  override submitQueue(): void {
    if (!hasCommands(this)) return;
    this.endComputePassEncoder();
    this.recorder.flush();
    super.submitQueue();
    this.pool.destroyRetired();
  }

  override uploadToGPU(dataId: object): void {
    const entry = this.tensorMap.get(dataId);
    if (entry.resource) return;
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    const buffer = this.pool.acquireBuffer(4 * tf.util.sizeFromShape(entry.shape), usage);
    entry.resource = buffer;
    const values = entry.values as tf.TypedArray | null;
    if (!values) return;
    // The write would overtake recorded commands, which may still use the buffer's last contents.
    this.submitQueue();
    this.queue.writeBuffer(buffer, 0, entry.dtype === 'bool' ? Int32Array.from(values) : values);
    Object.assign(entry, { values: null });
  }

  /** Keeps no copy, which a kernel that writes in place would leave stale. */
  override async read(dataId: object): Promise<tf.BackendValues> {
    const { values, shape, dtype } = this.tensorMap.get(dataId);
    if (values) return finite(values);
    const source = this.buffer({ dataId });
    const bytes = 4 * tf.util.sizeFromShape(shape);
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const staging = this.pool.acquireBuffer(bytes, usage);
    try {
      copyEncoder(this).copyBufferToBuffer(source, 0, staging, 0, bytes);
      this.submitQueue();
      await this.faults.check(staging.mapAsync(GPUMapMode.READ, 0, bytes));
      const data = staging.getMappedRange(0, bytes).slice(0);
      return finite(tf.util.convertBackendValuesAndArrayBuffer(data, dtype));
    } finally {
      if (staging.mapState === 'mapped') staging.unmap();
      this.pool.releaseBuffer(staging);
    }
  }

  /** The stock version goes through a canvas: it skips the check for faults, and can be wrong. */
  override readSync(dataId: object): tf.BackendValues {
    const { values } = this.tensorMap.get(dataId);
    if (!values) throw new Error('A tensor on the GPU can only be read with `await data()`.');
    return values;
  }

  private buffer({ dataId }: Pick<Tensor, 'dataId'>): GPUBuffer {
    this.uploadToGPU(dataId);
    return this.tensorMap.get(dataId).resource as GPUBuffer;
  }
}
