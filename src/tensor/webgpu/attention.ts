/** Sizes the passes of attention and its gradient. */
import * as tf from '@tensorflow/tfjs';
import type { Attention, Kernels } from '../kernels.ts';
import { emptyVector } from '../ops/allocate.ts';
import { extentsOf, spanTable } from '../spans.ts';
import type { Bindings, GpuBackend } from './backend.ts';
import type { Call } from './recorder.ts';
import { SHADERS } from './shaders.ts';

// These follow include/attention.wgsl and passes/attention-deltas.wgsl.
const TILE = 32;
const DELTA_THREADS = 128;

function bindingsOf(inputs: Attention): Bindings {
  const { queries, keysValues, bias } = inputs;
  return {
    allQueries: queries.tensor,
    keysValues: keysValues.tensor,
    spans: spanTable(inputs),
    bias,
  };
}

/** A workgroup for each tile of queries, or of keys. */
function callOf(inputs: Attention, owned: 'queries' | 'keys'): Call {
  const { queries, keysValues, spans, heads, keyHeads, anchors, bias, dropout } = inputs;
  const { headSize, mostQueries, mostKeys, before, after, reach } = extentsOf(inputs);
  const tilesPerSequence = Math.ceil((owned === 'keys' ? mostKeys : mostQueries) / TILE);
  return {
    groups: spans.length * (owned === 'keys' ? keyHeads : heads) * tilesPerSequence,
    constants: {
      ALIGNED: headSize % 4 === 0,
      CHUNKS: Math.ceil(headSize / TILE),
      HAS_BIAS: bias !== undefined,
    },
    params: {
      ...{ heads, keyHeads, headSize, tilesPerSequence, before, after, anchors, reach },
      queryOffset: queries.offset,
      queryStride: queries.rowStride,
      keyOffset: keysValues.offset,
      keyStride: keysValues.rowStride,
      scale: headSize ** -0.5,
    },
    dropout,
    work: 3 * queries.rows * queries.columns * Math.min(mostKeys, anchors + before + after + TILE),
  };
}

export function attentionKernels(
  gpu: GpuBackend,
): Pick<Kernels, 'attention' | 'attentionGradient'> {
  return {
    attention(inputs, out, logSums) {
      tf.tidy(() => {
        const bindings = { ...bindingsOf(inputs), out, logSums };
        gpu.dispatch(SHADERS.attention, bindings, callOf(inputs, 'queries'));
      });
    },

    attentionGradient(dy, inputs, out, logSums, dQueries, dKeysValues) {
      const rows = logSums.size;
      const width = out.size / rows;
      tf.tidy(() => {
        const deltas = emptyVector(rows);
        const bindings = { ...bindingsOf(inputs), dy, out, logSums, deltas, dQueries, dKeysValues };
        gpu.dispatch(SHADERS.attentionDeltas, bindings, {
          groups: Math.ceil(rows / DELTA_THREADS),
          constants: { ALIGNED: width % 4 === 0 },
          params: { rows, width },
        });
        gpu.dispatch(SHADERS.attentionQueryGradient, bindings, callOf(inputs, 'queries'));
        gpu.dispatch(SHADERS.attentionKeyGradient, bindings, callOf(inputs, 'keys'));
      });
    },
  };
}
