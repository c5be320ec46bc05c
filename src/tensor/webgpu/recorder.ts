/** Records the fused passes, and keeps their pipelines, bind groups and parameters. */
import { dropoutThreshold, type Dropout } from '../dropout.ts';
import type { BufferPool } from './pool.ts';
import type { Constants, Shader } from './shader.ts';

export interface Call {
  readonly groups: number;
  /** The fields of the pass's `Params`. */
  readonly params: Readonly<Record<string, number | boolean>>;
  readonly constants?: Constants;
  readonly dropout?: Dropout;
  /** About how many multiplications it makes, where that can be large. */
  readonly work?: number;
}

interface Pipeline {
  readonly id: number;
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}

/** The alignment that every device accepts for a uniform's offset. */
const SLOT_BYTES = 256;
const CALLS_PER_SUBMISSION = 32;
/** Windows resets a GPU that is busy for 2 s. This is 0.2 s for one that does 100 GFLOP/s. */
const WORK_PER_SUBMISSION = 1e10;
const GRID_WIDTH = 65_535;
const MOST_BIND_GROUPS = 8192;

export class Recorder {
  private readonly pipelines = new Map<string, Pipeline>();
  private readonly bindGroups = new Map<string, GPUBindGroup>();
  /** A slot for each call of a submission. The queue keeps order, so the next may reuse them. */
  private readonly ring: GPUBuffer;
  private readonly slots = new DataView(new ArrayBuffer(CALLS_PER_SUBMISSION * SLOT_BYTES));
  /** Stand in for absent buffers: one for each binding, since writable ones may not alias. */
  private readonly placeholders: GPUBuffer[] = [];
  private calls = 0;
  private work = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly pool: BufferPool,
  ) {
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.ring = device.createBuffer({ size: this.slots.byteLength, usage });
  }

  /** Whether what has been recorded should be submitted before any more is. */
  get full(): boolean {
    return this.calls === CALLS_PER_SUBMISSION || this.work >= WORK_PER_SUBMISSION;
  }

  /** `buffers` follows `shader.buffers`. */
  record(
    pass: GPUComputePassEncoder,
    shader: Shader,
    buffers: readonly (GPUBuffer | undefined)[],
    call: Call,
  ): void {
    const pipeline = this.pipeline(shader, call.constants ?? {});
    const offset = this.writeParams(shader, call);
    pass.setPipeline(pipeline.pipeline);
    pass.setBindGroup(0, this.bindGroup(pipeline, buffers), [offset]);
    const rows = Math.ceil(call.groups / GRID_WIDTH);
    pass.dispatchWorkgroups(Math.ceil(call.groups / rows), rows);
    this.work += call.work ?? 0;
  }

  /** Sends the parameters of the recorded calls. Must precede their submission. */
  flush(): void {
    if (this.calls === 0) return;
    this.device.queue.writeBuffer(this.ring, 0, this.slots.buffer, 0, this.calls * SLOT_BYTES);
    this.calls = 0;
    this.work = 0;
  }

  private writeParams(shader: Shader, { groups, params, dropout }: Call): number {
    const { rate = 0, seed = 0 } = dropout ?? {};
    const mask = { seed, threshold: dropoutThreshold(rate), keptScale: 1 / (1 - rate) };
    const values: Call['params'] = { groups, ...mask, ...params };
    const offset = this.calls++ * SLOT_BYTES;
    shader.fields.forEach(({ name, float }, i) => {
      if (float) this.slots.setFloat32(offset + 4 * i, Number(values[name]), true);
      else this.slots.setUint32(offset + 4 * i, Number(values[name]), true);
    });
    return offset;
  }

  private pipeline(shader: Shader, constants: Constants): Pipeline {
    const label = `${shader.name} ${Object.values(constants).join()}`;
    const known = this.pipelines.get(label);
    if (known) return known;

    const { device } = this;
    const bindings: GPUBufferBindingLayout[] = [
      { type: 'uniform', hasDynamicOffset: true },
      ...shader.buffers.map(
        ({ writable }) => ({ type: writable ? 'storage' : 'read-only-storage' }) as const,
      ),
    ];
    const visibility = GPUShaderStage.COMPUTE;
    const layout = device.createBindGroupLayout({
      entries: bindings.map((buffer, binding) => ({ binding, visibility, buffer })),
    });
    const pipeline = device.createComputePipeline({
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module: device.createShaderModule({ label, code: shader.code(constants) }) },
    });
    const made = { id: this.pipelines.size, pipeline, layout };
    this.pipelines.set(label, made);
    return made;
  }

  private bindGroup(
    { id, layout }: Pipeline,
    buffers: readonly (GPUBuffer | undefined)[],
  ): GPUBindGroup {
    const key = `${id} ${buffers.map((buffer) => buffer && this.pool.idOf(buffer)).join()}`;
    const known = this.bindGroups.get(key);
    if (known) return known;

    const resources = [
      { buffer: this.ring, size: SLOT_BYTES },
      ...buffers.map((buffer, i) => ({ buffer: buffer ?? this.placeholder(i) })),
    ];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const made = this.device.createBindGroup({ layout, entries });
    if (this.bindGroups.size === MOST_BIND_GROUPS) this.bindGroups.clear();
    this.bindGroups.set(key, made);
    return made;
  }

  private placeholder(index: number): GPUBuffer {
    const usage = GPUBufferUsage.STORAGE;
    return (this.placeholders[index] ??= this.device.createBuffer({ size: 16, usage }));
  }
}
