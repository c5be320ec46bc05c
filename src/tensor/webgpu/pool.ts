/**
 * Reuses GPU buffers. TensorFlow.js's own pool matches exact sizes and never shrinks, so it grows
 * with every new token count. Here a tensor takes any free buffer up to twice its size, and a new
 * buffer replaces one that has become too small.
 */
import { DeviceFault } from '../faults.ts';
import { USE_THE_CPU } from './faults.ts';

interface Entry {
  readonly buffer: GPUBuffer;
  readonly size: number;
  readonly usage: number;
  readonly id: number;
}

const SMALLEST = 256;

/** Eight sizes to each doubling. */
function roundUp(size: number): number {
  const step = Math.max(SMALLEST, 2 ** Math.floor(Math.log2(size)) / 8);
  return Math.max(SMALLEST, Math.ceil(size / step) * step);
}

export function bufferLimit({ limits }: GPUDevice): number {
  return Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
}

/** The method and field names are those that TensorFlow.js calls on its `BufferManager`. */
export class BufferPool {
  numBytesUsed = 0;
  numBytesAllocated = 0;
  private readonly entries = new Map<GPUBuffer, Entry>();
  /** By size, then age, so that like steps get the same buffers and can reuse their bind groups. */
  private readonly free: Entry[] = [];
  private retired: GPUBuffer[] = [];
  private created = 0;
  private readonly limit: number;

  constructor(private readonly device: GPUDevice) {
    this.limit = bufferLimit(device);
  }

  acquireBuffer(bytes: number, usage: number): GPUBuffer {
    if (bytes > this.limit) {
      const [needed, limit] = [bytes, this.limit].map((size) => Math.ceil(size / 2 ** 20));
      throw new DeviceFault(
        'memory',
        `A tensor of ${needed} MiB passes this graphics card's limit of ${limit} MiB; ${USE_THE_CPU}`,
      );
    }
    const size = Math.min(roundUp(bytes), this.limit - (this.limit % 4));
    const fit = this.free.findIndex(
      (entry) => entry.usage === usage && entry.size >= size && entry.size <= 2 * size,
    );
    const entry = fit >= 0 ? this.free.splice(fit, 1)[0] : this.create(size, usage);
    this.numBytesUsed += entry.size;
    return entry.buffer;
  }

  releaseBuffer(buffer: GPUBuffer): void {
    const entry = this.entries.get(buffer);
    // A tensor may outlive its device.
    if (!entry) return;
    this.numBytesUsed -= entry.size;
    const next = this.free.findIndex(({ size, id }) => (size - entry.size || id - entry.id) > 0);
    this.free.splice(next >= 0 ? next : this.free.length, 0, entry);
  }

  idOf(buffer: GPUBuffer): number | undefined {
    return this.entries.get(buffer)?.id;
  }

  /** Call after each submission: until then, recorded commands may name a replaced buffer. */
  destroyRetired(): void {
    for (const buffer of this.retired) buffer.destroy();
    this.retired = [];
  }

  dispose(): void {
    this.retired.push(...this.entries.keys());
    this.entries.clear();
    this.free.length = 0;
    this.destroyRetired();
  }

  private create(size: number, usage: number): Entry {
    const outgrown = this.free.findLastIndex(
      (entry) => entry.usage === usage && entry.size < size && 2 * entry.size > size,
    );
    if (outgrown >= 0) {
      const [old] = this.free.splice(outgrown, 1);
      this.entries.delete(old.buffer);
      this.retired.push(old.buffer);
      this.numBytesAllocated -= old.size;
    }
    const buffer = this.device.createBuffer({ size, usage });
    const entry = { buffer, size, usage, id: this.created++ };
    this.entries.set(buffer, entry);
    this.numBytesAllocated += size;
    return entry;
  }
}
