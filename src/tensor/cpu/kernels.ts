/** The fused kernels on the CPU: how each one's work is cut up, and its arguments for `wasm/`. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { dropoutThreshold, type Dropout } from '../dropout.ts';
import { ACTIVATIONS } from '../kernels.ts';
import type {
  Activation,
  AdamWStep,
  Attention,
  Kernels,
  Move,
  Norm,
  NormState,
  PackedWeight,
  ProductOptions,
  Sequences,
  View,
} from '../kernels.ts';
import type { Precision } from '../options.ts';
import { extentsOf, spanTable } from '../spans.ts';
import type { CpuBackend } from './backend.ts';
import type { KernelName, WasmExports } from './jobs.ts';
import type { Work } from './pool.ts';

/** A tensor is passed as its address, and an absent one as 0. */
type Argument = Tensor | undefined | number | boolean;

/** About how many elements make a task that is worth handing to another thread. */
const GRAIN = 8192;
/** With fewer rows than this, a thread would wait on weights more than it multiplied. */
const FEW_ROWS = 24;

export function byElements(size: number): Work {
  return { size, grain: GRAIN };
}

function byRows([rows, width]: [number, number]): Work {
  return { size: rows, grain: Math.ceil(GRAIN / width) };
}

function maskArguments(dropout: Dropout | undefined): [seed: number, threshold: number] {
  return dropout ? [dropout.seed, dropoutThreshold(dropout.rate)] : [0, 0];
}

export class CpuKernels implements Kernels {
  private readonly wasm: WasmExports;

  constructor(private readonly backend: CpuBackend) {
    this.wasm = backend.pool.wasm;
  }

  private run(kernel: KernelName, work: Work, ...args: Argument[]): void {
    const numbers = args.map((arg) =>
      typeof arg === 'object' ? this.backend.address(arg) : Number(arg ?? 0),
    );
    this.backend.pool.run(kernel, work, ...numbers);
  }

  /** The address of a view's first element, in its own tensor or in one like it. */
  private start(view: View, tensor: Tensor = view.tensor): number {
    return this.backend.address(tensor) + 4 * view.offset;
  }

  empty<R extends tf.Rank>(shape: tf.ShapeMap[R]): Tensor<R> {
    return tf.engine().makeTensorFromTensorInfo(this.backend.allocate(shape)) as Tensor<R>;
  }

  join(parts: readonly Tensor[], flat: Tensor1D): void {
    let offset = 0;
    for (const part of parts) {
      this.backend.floats(flat).set(this.backend.floats(part), offset);
      offset += part.size;
    }
  }

  split(flat: Tensor1D, parts: readonly Tensor[]): void {
    let offset = 0;
    for (const part of parts) {
      this.backend.floats(part).set(this.backend.floats(flat).subarray(offset, offset + part.size));
      offset += part.size;
    }
  }

  embed(table: Tensor2D, ids: Tensor1D, base: Tensor2D | undefined, out: Tensor2D): void {
    const width = out.shape[1];
    if (base) return this.run('embed', byRows(out.shape), table, ids, base, out, width);
    // A plain look-up reads the table where it is: moving a vocabulary to the heap slows a start.
    const [rows, target] = [this.backend.floats(table), this.backend.floats(out)];
    this.backend.integers(ids).forEach((id, token) => {
      if (id < 0) target.fill(0, token * width, (token + 1) * width);
      else target.set(rows.subarray(id * width, (id + 1) * width), token * width);
    });
  }

  embedGradient(dy: Tensor2D, ids: Tensor1D, dTable: Tensor2D): void {
    const size = dTable.shape[0];
    const work = { size, grain: Math.ceil(size / (4 * this.backend.pool.threads)) };
    this.run('embedGradient', work, dy, ids, dTable, ...dy.shape);
  }

  pack(weight: Tensor2D, precision: Precision, sample?: Tensor2D): PackedWeight {
    const [outputs, inputs] = weight.shape;
    return this.packStrided(weight, outputs, inputs, [inputs, 1], precision, sample);
  }

  /** Goes back through f32, so that no f32 copy of the weight has to be kept. */
  packTransposed({ data, outputs, inputs, precision }: PackedWeight): PackedWeight {
    const weight = this.empty([outputs, inputs]);
    const quantised = precision === 'int8';
    this.run('unpack', this.byPanels(outputs, inputs), data, weight, outputs, inputs, quantised);
    const packed = this.packStrided(weight, inputs, outputs, [1, inputs], precision);
    weight.dispose();
    return packed;
  }

  private packStrided(
    weight: Tensor,
    outputs: number,
    inputs: number,
    strides: [output: number, input: number],
    precision: Precision,
    sample?: Tensor2D,
  ): PackedWeight {
    const quantised = precision === 'int8';
    const data = this.empty([this.wasm.packedWords(outputs, inputs, +quantised)]);
    const feedback = quantised && sample && this.empty([this.wasm.feedbackWords(inputs)]);
    if (quantised) {
      const at = (tensor: Tensor | undefined): number => this.backend.address(tensor);
      const sides = [at(sample), sample?.shape[0] ?? 0, at(data), outputs, inputs];
      this.wasm.balance(at(weight), ...sides);
      if (feedback) this.wasm.prepareFeedback(...sides, at(feedback));
    }
    const work = this.byPanels(outputs, inputs);
    this.run('pack', work, weight, ...strides, data, outputs, inputs, quantised, feedback);
    if (feedback) feedback.dispose();
    return { data, outputs, inputs, precision };
  }

  private byPanels(outputs: number, inputs: number): Work {
    return { size: outputs, grain: 32, scratch: this.wasm.packScratch(inputs) };
  }

  linear(
    x: Tensor2D,
    { data, inputs, outputs, precision }: PackedWeight,
    bias: Tensor1D | undefined,
    activation: Activation,
    out: Tensor2D,
  ): void {
    const rows = x.shape[0];
    const { threads } = this.backend.pool;
    // Every part quantises the block's rows again, so outputs are split only when rows are few.
    const parts = rows < FEW_ROWS * threads ? threads : 1;
    const blocks = this.wasm.linearBlocks(rows, threads / parts);
    const work = { size: blocks * parts, grain: 1, scratch: this.wasm.linearScratch(inputs) };
    const flags = [precision === 'int8', ACTIVATIONS.indexOf(activation)];
    this.run('linear', work, x, data, bias, out, rows, inputs, outputs, blocks, parts, ...flags);
  }

  activate(x: Tensor2D, activation: Activation, out: Tensor2D): void {
    const [stride, width] = [x.shape[1], out.shape[1]];
    this.run('activate', byRows(x.shape), x, out, stride, width, ACTIVATIONS.indexOf(activation));
  }

  activateGradient(dy: Tensor2D, x: Tensor2D, activation: Activation, dx: Tensor2D): void {
    const sizes = [x.shape[1], dy.shape[1], ACTIVATIONS.indexOf(activation)];
    this.run('activateGradient', byRows(x.shape), dy, x, dx, ...sizes);
  }

  dropout(x: Tensor2D, dropout: Dropout, base: Tensor2D | undefined, out: Tensor2D): void {
    this.run('dropout', byRows(x.shape), x, base, out, x.shape[1], ...maskArguments(dropout));
  }

  scaleColumns(x: Tensor2D, gain: Tensor1D, shift: Tensor1D | undefined, out: Tensor2D): void {
    this.run('scaleColumns', byRows(x.shape), x, gain, shift, out, x.shape[1]);
  }

  sumRows(x: Tensor2D, factors: Tensor2D | undefined, out: Tensor1D): void {
    // Whole cache lines, in runs as long as there can be, since each task strides down the rows.
    const grain = 16 * Math.ceil(out.size / 16 / this.backend.pool.threads);
    this.run('sumRows', { size: out.size, grain }, x, factors, out, ...x.shape);
  }

  matmul(a: View, b: View, out: View, options: ProductOptions): void {
    const { scale, bias, accumulate, dropout } = options;
    const { rows, columns } = out;
    this.run(
      'matmul',
      { size: this.wasm.matmulTasks(rows, columns), grain: 1, scratch: this.wasm.matmulScratch() },
      ...[this.start(a), a.rowStride, a.columnStride],
      ...[this.start(b), b.rowStride, b.columnStride],
      ...[this.start(out), out.rowStride, rows, columns, a.columns],
      ...[scale, bias, accumulate, ...maskArguments(dropout)],
    );
  }

  copyRows(source: View, target: View, moves: readonly Move[]): void {
    const [values, copies] = [source, target].map(({ tensor }) => this.backend.floats(tensor));
    for (const { from, to, length } of moves) {
      for (let row = 0; row < length; row++) {
        const start = source.offset + (from + row) * source.rowStride;
        const copy = target.offset + (to + row) * target.rowStride;
        copies.set(values.subarray(start, start + source.columns), copy);
      }
    }
  }

  rotary(x: Tensor2D, turns: Tensor2D, heads: number, direction: 1 | -1, out: Tensor2D): void {
    this.run(
      'rotary',
      byRows(x.shape),
      x,
      turns,
      out,
      x.shape[1],
      heads,
      turns.shape[1],
      direction,
    );
  }

  attention(inputs: Attention, out: Tensor2D, logSums: Tensor2D): void {
    const { mostKeys, headSize } = extentsOf(inputs);
    const scratch = this.wasm.attentionScratch(mostKeys, headSize);
    const work = { size: inputs.spans.length * inputs.heads, grain: 1, scratch };
    tf.tidy(() => this.run('attention', work, out, logSums, ...this.attentionArguments(inputs)));
  }

  attentionGradient(
    dy: Tensor2D,
    inputs: Attention,
    out: Tensor2D,
    logSums: Tensor2D,
    dQueries: Tensor2D,
    dKeysValues: Tensor2D,
  ): void {
    const { queries, keysValues, spans, heads, keyHeads } = inputs;
    const { mostKeys, headSize } = extentsOf(inputs);
    const scratch = this.wasm.attentionGradientScratch(mostKeys, headSize);
    const work = { size: spans.length * keyHeads, grain: 1, scratch };
    const targets = [this.start(queries, dQueries), this.start(keysValues, dKeysValues)];
    tf.tidy(() => {
      const rest = [dy, ...targets, out, logSums, ...this.attentionArguments(inputs)];
      // Heads that share keys take turns, since they add to the same gradients.
      for (let turn = 0; turn < heads / keyHeads; turn++) {
        this.run('attentionGradient', work, turn, ...rest);
      }
    });
  }

  private attentionArguments(inputs: Attention): Argument[] {
    const { queries, keysValues, heads, keyHeads, anchors, bias, dropout, precision } = inputs;
    const { headSize, before, after, reach } = extentsOf(inputs);
    return [
      ...[this.start(queries), queries.rowStride, this.start(keysValues), keysValues.rowStride],
      ...[spanTable(inputs), heads, keyHeads, headSize, before, after, anchors, bias, reach],
      ...[...maskArguments(dropout), precision === 'int8'],
    ];
  }

  addNorm(
    x: Tensor2D,
    residual: Tensor2D | undefined,
    { gain, bias, epsilon, rms }: Norm,
    dropout: Dropout | undefined,
    out: Tensor2D,
    state: NormState | undefined,
  ): void {
    const width = x.shape[1];
    const work = { ...byRows(x.shape), scratch: 4 * (width + 4) };
    const tensors = [x, residual, gain, bias, out, state?.normalised, state?.scales];
    this.run('addNorm', work, ...tensors, width, epsilon, rms, ...maskArguments(dropout));
  }

  addNormGradient(
    dy: Tensor2D,
    { normalised, scales }: NormState,
    { gain, rms }: Norm,
    dSum: Tensor2D,
    dropped: { dropout: Dropout; dx: Tensor2D } | undefined,
  ): void {
    const tensors = [dy, normalised, scales, gain, dSum, dropped?.dx];
    const mask = maskArguments(dropped?.dropout);
    this.run('addNormGradient', byRows(dy.shape), ...tensors, dy.shape[1], rms, ...mask);
  }

  pool(x: Tensor2D, { starts, count }: Sequences, out: Tensor2D): void {
    this.run('pool', { size: count, grain: 1 }, x, starts, out, x.shape[1]);
  }

  poolGradient(dy: Tensor2D, { starts, count }: Sequences, dx: Tensor2D): void {
    this.run('poolGradient', { size: count, grain: 1 }, dy, starts, dx, dx.shape[1]);
  }

  crossEntropy(logits: Tensor2D, labels: Tensor1D, losses: Tensor1D): void {
    this.run('crossEntropy', byRows(logits.shape), logits, labels, losses, logits.shape[1]);
  }

  crossEntropyGradient(
    dy: Tensor1D,
    logits: Tensor2D,
    labels: Tensor1D,
    losses: Tensor1D,
    dLogits: Tensor2D,
  ): void {
    const tensors = [dy, logits, labels, losses, dLogits];
    this.run('crossEntropyGradient', byRows(logits.shape), ...tensors, logits.shape[1]);
  }

  adamW(
    values: Tensor1D,
    gradients: Tensor1D,
    means: Tensor1D,
    squares: Tensor1D,
    { groups, step, beta1, beta2, epsilon, maxNorm }: AdamWStep,
  ): void {
    const norm = Math.sqrt(this.wasm.squaredNorm(this.backend.address(gradients), gradients.size));
    const clip = Math.min(1, maxNorm / (norm + 1e-6));
    let arrays = [values, gradients, means, squares].map((tensor) => this.backend.address(tensor));
    for (const { size, rate, decay } of groups) {
      const corrected = [rate / (1 - beta1 ** step), Math.sqrt(1 - beta2 ** step)];
      const settings = [clip, beta1, beta2, epsilon, 1 - rate * decay, ...corrected];
      this.run('adamW', byElements(size), ...arrays, ...settings);
      arrays = arrays.map((address) => address + 4 * size);
    }
  }
}
