/** The kernel contract on the GPU: which pass each kernel runs, and with how many workgroups. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor2D } from '@tensorflow/tfjs';
import { ACTIVATIONS } from '../kernels.ts';
import type { Activation, Kernels, PackedWeight, View } from '../kernels.ts';
import { emptyVector } from '../ops/allocate.ts';
import { transposed, view } from '../ops/matmul.ts';
import { attentionKernels } from './attention.ts';
import type { Bindings, GpuBackend } from './backend.ts';
import { multiply } from './product.ts';
import type { Call } from './recorder.ts';
import type { Shader } from './shader.ts';
import { SHADERS } from './shaders.ts';

/** The products read either layout, so both directions share the checkpoint's one buffer. */
interface GpuWeight extends PackedWeight {
  /** [inputs, outputs] */
  readonly matrix: View;
}

// These follow each-quad.wgsl, reduce.wgsl and sum-rows.wgsl.
const QUAD_THREADS = 128;
const REDUCE_THREADS = 64;
const SUMMED_COLUMNS = 32;

const MOST_OPTIMISER_GROUPS = 1024;

function weightOf(matrix: View): GpuWeight {
  const data = matrix.tensor.clone();
  const { rows: inputs, columns: outputs } = matrix;
  return { data, inputs, outputs, precision: 'f32', matrix: { ...matrix, tensor: data } };
}

function activationCall(x: Tensor2D, activation: Activation, out: Tensor2D): Partial<Call> {
  const PARTS = x.shape[1] / out.shape[1];
  return { constants: { ACTIVATION: ACTIVATIONS.indexOf(activation), PARTS } };
}

export function gpuKernels(gpu: GpuBackend): Kernels {
  /** Runs a pass with a thread for every four columns of a matrix shaped like `over`. */
  function eachQuad(
    shader: Shader,
    over: { shape: number[] },
    bindings: Bindings,
    call?: Partial<Call>,
  ): void {
    const [rows, width] = over.shape;
    gpu.dispatch(shader, bindings, {
      ...call,
      groups: Math.ceil((rows * Math.ceil(width / 4)) / QUAD_THREADS),
      constants: { ALIGNED: width % 4 === 0, ...call?.constants },
      params: { rows, width },
    });
  }

  return {
    empty: <R extends tf.Rank>(shape: tf.ShapeMap[R]) =>
      tf.engine().makeTensorFromTensorInfo(gpu.makeTensorInfo(shape, 'float32')) as Tensor<R>,

    join(parts, flat) {
      let offset = 0;
      for (const part of parts) {
        gpu.copy(part, 0, flat, offset, part.size);
        offset += part.size;
      }
    },
    split(flat, parts) {
      let offset = 0;
      for (const part of parts) {
        gpu.copy(flat, offset, part, 0, part.size);
        offset += part.size;
      }
    },

    embed(table, ids, base, out) {
      const constants = { HAS_BASE: base !== undefined };
      eachQuad(SHADERS.embed, out, { table, ids, base, out }, { constants });
    },
    embedGradient(dy, ids, dTable) {
      gpu.clear(dTable);
      eachQuad(SHADERS.embedGradient, dy, { dy, ids, dTable }, { work: dy.size * ids.size });
    },

    pack(weight) {
      // Sent now, so that the copy in main memory can go while the next weight loads.
      gpu.uploadToGPU(weight.dataId);
      return weightOf(transposed(view(weight)));
    },
    packTransposed: (weight) => weightOf(transposed((weight as GpuWeight).matrix)),
    linear(x, weight, bias, activation, out) {
      const { matrix } = weight as GpuWeight;
      multiply(gpu, view(x), matrix, view(out), { scale: 1, bias, activation });
    },
    matmul: (a, b, out, options) => multiply(gpu, a, b, out, options),

    activate(x, activation, out) {
      eachQuad(SHADERS.activate, out, { x, out }, activationCall(x, activation, out));
    },
    activateGradient(dy, x, activation, dx) {
      eachQuad(SHADERS.activateGradient, dy, { dy, x, dx }, activationCall(x, activation, dy));
    },
    dropout(x, dropout, base, out) {
      const constants = { HAS_BASE: base !== undefined };
      eachQuad(SHADERS.dropout, x, { x, base, out }, { constants, dropout });
    },

    scaleColumns(x, gain, shift, out) {
      const constants = { HAS_SHIFT: shift !== undefined };
      eachQuad(SHADERS.scaleColumns, x, { x, gain, shift, out }, { constants });
    },
    sumRows(x, factors, out) {
      const [rows, width] = x.shape;
      const constants = { ALIGNED: width % 4 === 0, HAS_FACTORS: factors !== undefined };
      const call = {
        groups: Math.ceil(width / SUMMED_COLUMNS),
        constants,
        params: { rows, width },
      };
      gpu.dispatch(SHADERS.sumRows, { x, factors, out }, call);
    },

    copyRows(source, target, moves) {
      const starts = moves.flatMap(({ from, to, length }) =>
        Array.from({ length }, (_, row) => [
          source.offset + (from + row) * source.rowStride,
          target.offset + (to + row) * target.rowStride,
        ]).flat(),
      );
      const places = tf.tensor1d(Int32Array.from(starts));
      const bindings = { places, source: source.tensor, copy: target.tensor };
      const over = { shape: [starts.length / 2, source.columns] };
      eachQuad(SHADERS.copyRows, over, bindings, { constants: { ALIGNED: false } });
      places.dispose();
    },

    rotary(x, turns, heads, direction, out) {
      const headSize = turns.shape[1];
      const constants = { HALF: headSize / 2, TURNED: heads * headSize, BACK: direction < 0 };
      eachQuad(SHADERS.rotary, x, { x, turns, out }, { constants });
    },
    ...attentionKernels(gpu),

    addNorm(x, residual, { gain, bias, epsilon, rms }, dropout, out, state) {
      const [groups, width] = x.shape;
      const constants = {
        ALIGNED: width % 4 === 0,
        QUADS: Math.ceil(width / 4 / REDUCE_THREADS),
        HAS_RESIDUAL: residual !== undefined,
        HAS_STATE: state !== undefined,
      };
      const bindings = { x, residual, gain, bias, out, ...state };
      const params = { width, epsilon, centred: !rms, biased: bias !== undefined };
      gpu.dispatch(SHADERS.addNorm, bindings, { groups, constants, params, dropout });
    },
    addNormGradient(dy, state, { gain, rms }, dSum, dropped) {
      const [groups, width] = dy.shape;
      const constants = { ALIGNED: width % 4 === 0, HAS_DX: dropped !== undefined };
      const bindings = { dy, ...state, gain, dSum, dx: dropped?.dx };
      const call = {
        groups,
        constants,
        params: { width, centred: !rms },
        dropout: dropped?.dropout,
      };
      gpu.dispatch(SHADERS.addNormGradient, bindings, call);
    },

    pool: (x, { starts }, out) => eachQuad(SHADERS.pool, out, { x, starts, out }),
    poolGradient: (dy, { starts }, dx) => eachQuad(SHADERS.poolGradient, dy, { dy, starts, dx }),

    crossEntropy(logits, labels, losses) {
      const [groups, width] = logits.shape;
      gpu.dispatch(SHADERS.crossEntropy, { logits, labels, losses }, { groups, params: { width } });
    },
    crossEntropyGradient(dy, logits, labels, losses, dLogits) {
      eachQuad(SHADERS.crossEntropyGradient, logits, { dy, logits, labels, losses, dLogits });
    },

    adamW(values, gradients, means, squares, step) {
      const { size } = values;
      const groups = Math.min(Math.ceil(size / 8 / REDUCE_THREADS), MOST_OPTIMISER_GROUPS);
      const params = {
        size,
        // WGSL need not honour an infinity.
        maxNorm: Math.min(step.maxNorm, 1e30),
        meanRate: 1 - step.beta1,
        squareRate: 1 - step.beta2,
        meanCorrection: 1 - step.beta1 ** step.step,
        squareCorrection: 1 - step.beta2 ** step.step,
        epsilon: step.epsilon,
      };
      tf.tidy(() => {
        let end = 0;
        const ends = tf.tensor1d(Int32Array.from(step.groups, (group) => (end += group.size)));
        const settings = tf.tensor1d(step.groups.flatMap(({ rate, decay }) => [rate, decay]));
        const squareSums = emptyVector(groups);
        const bindings = { gradients, squareSums, ends, settings, values, means, squares };
        gpu.dispatch(SHADERS.squareSums, bindings, { groups, params });
        gpu.dispatch(SHADERS.adamw, bindings, { groups, params });
      });
    },
  };
}
