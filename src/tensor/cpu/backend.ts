/**
 * The stock CPU back end, with tensors that can live in WebAssembly memory. A tensor's values move
 * there when a fused kernel first needs them, and stock kernels go on reading the same bytes.
 */
import * as tf from '@tensorflow/tfjs';
import { finite } from '../faults.ts';
import type { FusedBackend, Kernels } from '../kernels.ts';
import { CpuKernels } from './kernels.ts';
import type { Pool } from './pool.ts';

type Values = tf.backend_util.BackendValues;

export class CpuBackend extends tf.MathBackendCPU implements FusedBackend {
  readonly kernels: Kernels;
  private readonly addresses = new WeakMap<object, number>();

  constructor(readonly pool: Pool) {
    super();
    this.kernels = new CpuKernels(this);
  }

  /** An uninitialised float32 tensor on the heap. */
  allocate(shape: number[]): tf.TensorInfo {
    const dataId = this.write(new Float32Array(0), shape, 'float32');
    this.place(dataId, tf.util.sizeFromShape(shape));
    return { dataId, shape, dtype: 'float32' };
  }

  /** Where a float32 or int32 tensor is on the heap; 0 for none. */
  address(tensor: tf.TensorInfo | undefined): number {
    if (!tensor) return 0;
    const known = this.addresses.get(tensor.dataId);
    if (known !== undefined) return known;
    const values = this.data.get(tensor.dataId).values as Float32Array;
    const placed = this.place(tensor.dataId, values.length);
    placed.set(values);
    return placed.byteOffset;
  }

  /** A float32 tensor's own storage. */
  floats(tensor: tf.TensorInfo): Float32Array {
    return this.data.get(tensor.dataId).values as Float32Array;
  }

  /** An int32 tensor's own storage. */
  integers(tensor: tf.TensorInfo): Int32Array {
    return this.data.get(tensor.dataId).values as Int32Array;
  }

  private place(dataId: object, size: number): Float32Array | Int32Array {
    const { heap } = this.pool;
    const entry = this.data.get(dataId);
    const address = heap.allocate(4 * size);
    const Type = entry.dtype === 'int32' ? Int32Array : Float32Array;
    const values = new Type(heap.memory.buffer, address, size);
    entry.values = values;
    this.addresses.set(dataId, address);
    return values;
  }

  /** A stock slice is a view of its input, and would dangle once the input's block was freed. */
  override write(values: Values, shape: number[], dtype: tf.DataType): object {
    const dataId = { id: this.nextId++ };
    this.move(dataId, detached(values), shape, dtype, 1);
    return dataId;
  }

  private nextId = 0;

  override async read(dataId: object): Promise<Values> {
    return finite(detached(this.readSync(dataId)));
  }

  override disposeData(dataId: object, force = false): boolean {
    const released = super.disposeData(dataId, force);
    const address = this.addresses.get(dataId);
    if (released && address !== undefined) {
      this.addresses.delete(dataId);
      this.pool.heap.free(address);
    }
    return released;
  }

  override dispose(): void {
    this.pool.close();
  }
}

/** The values, copied if they lie in shared memory. */
function detached(values: Values): Values {
  const onHeap = ArrayBuffer.isView(values) && !(values.buffer instanceof ArrayBuffer);
  return onHeap ? values.slice() : values;
}
