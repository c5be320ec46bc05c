import { outOfMemory } from '../faults.ts';
import { HEAP_START } from './jobs.ts';

const PAGE = 0x10000;
const MAX_PAGES = 0x10000;
export const HEAP_BYTES = MAX_PAGES * PAGE;
const GROWTH = 16 * 2 ** 20;
/** A cache line, so that threads which write neighbouring tensors do not contend. */
const ALIGNMENT = 64;
/** Kernels may read a little past a tensor's end. */
const SLACK = 4096;

interface Block {
  start: number;
  bytes: number;
}

/** Hands out the shared memory that tensors live in. Freed blocks merge, so use stays flat. */
export class Heap {
  readonly memory = new WebAssembly.Memory({ initial: 2, maximum: MAX_PAGES, shared: true });
  /** The gaps below `top`, in address order. */
  private readonly gaps: Block[] = [];
  private readonly sizes = new Map<number, number>();
  private top = HEAP_START;

  allocate(size: number): number {
    const bytes = Math.max(1, Math.ceil(size / ALIGNMENT)) * ALIGNMENT;
    const start = this.takeGap(bytes) ?? this.extend(bytes);
    this.sizes.set(start, bytes);
    return start;
  }

  free(start: number): void {
    const { gaps } = this;
    const block = { start, bytes: this.sizes.get(start) ?? 0 };
    this.sizes.delete(start);
    let index = gaps.findLastIndex((gap) => gap.start < start) + 1;
    if (index < gaps.length && gaps[index].start === start + block.bytes) {
      block.bytes += gaps.splice(index, 1)[0].bytes;
    }
    if (index > 0 && gaps[index - 1].start + gaps[index - 1].bytes === start) {
      const [below] = gaps.splice(--index, 1);
      block.start = below.start;
      block.bytes += below.bytes;
    }
    if (block.start + block.bytes === this.top) this.top = block.start;
    else gaps.splice(index, 0, block);
  }

  /** From the smallest gap that fits. */
  private takeGap(bytes: number): number | undefined {
    let best: Block | undefined;
    for (const gap of this.gaps) {
      if (gap.bytes >= bytes && (!best || gap.bytes < best.bytes)) best = gap;
    }
    if (!best) return undefined;
    const { start } = best;
    best.start += bytes;
    best.bytes -= bytes;
    if (best.bytes === 0) this.gaps.splice(this.gaps.indexOf(best), 1);
    return start;
  }

  private extend(bytes: number): number {
    const start = this.top;
    const missing = start + bytes + SLACK - this.memory.buffer.byteLength;
    try {
      if (missing > 0) this.memory.grow(Math.ceil(Math.max(missing, GROWTH) / PAGE));
    } catch (cause) {
      throw outOfMemory(cause);
    }
    this.top += bytes;
    return start;
  }
}
