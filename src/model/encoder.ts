/** The transformer itself: embeddings, then the blocks. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../random.ts';
import { attention } from '../tensor/ops/attention.ts';
import { packSequences } from '../tensor/ops/sequences.ts';
import { offTape } from '../tensor/tape.ts';
import { Adapted } from './adapted.ts';
import type { Adapter } from './adapter.ts';
import { block, type Attend } from './block.ts';
import type { Checkpoint } from './checkpoint.ts';
import { embedRows, layRows } from './input.ts';
import { blockName } from './layout.ts';
import { checkpointTensors } from './modules.ts';
import type { Sequence } from './sequence.ts';

export { longestWindow, sequenceLength, type Window } from './sequence.ts';

/** A checkpoint, as an adapter changes it. */
export interface Encoder {
  readonly checkpoint: Checkpoint;
  readonly adapter?: Adapter;
}

export interface EncodeOptions {
  /** Stop early, and give the states that enter this block. */
  readonly until?: number;
  /** Carry on from what `until: layer` gave for the same sequences. The states stay the caller's. */
  readonly from?: { readonly layer: number; readonly states: Tensor2D };
}

/**
 * The last states, [tokens, width], for sequences laid end to end.
 * @param noise Turns dropout on, and seeds it.
 */
export function encode(
  encoder: Encoder,
  sequences: readonly Sequence[],
  noise?: Random,
  { until, from }: EncodeOptions = {},
): Tensor2D {
  const { checkpoint, adapter } = encoder;
  const { config, weights, precision } = checkpoint;
  const rows = layRows(encoder, sequences);
  const lowest = lowestTrained(encoder);
  const stage = (layer: number, compute: () => Tensor2D): Tensor2D =>
    tf.tidy(layer >= lowest ? compute : () => offTape(compute));

  return tf.tidy(() => {
    const packed = packSequences(rows.lengths);
    const attend: Attend = (qkv, dropout) =>
      attention(qkv, packed, { heads: config.heads, dropout, precision });
    let x = from?.states.clone() ?? stage(-1, () => embedRows(encoder, rows, noise));
    for (let layer = from?.layer ?? 0; layer < (until ?? config.layers); layer++) {
      const input = x;
      const run = new Adapted(adapter, noise, blockName(config, layer));
      x = stage(layer, () => block(input, weights.blocks[layer], config, run, attend));
      input.dispose();
    }
    const norm = until === undefined && weights.finalNorm;
    return norm ? stage(config.layers, () => new Adapted(adapter, noise).norm(x, norm)) : x;
  });
}

/** The first block that a gradient must pass through, or -1 if it must reach the embeddings. */
export function lowestTrained({ checkpoint, adapter }: Encoder): number {
  if (!adapter) return 0;
  const replaces =
    adapter.replacement &&
    checkpointTensors(checkpoint.config).some(
      ({ name, layer }) => layer < 0 && adapter.replacement?.(name),
    );
  return adapter.prompt || adapter.softTokens || replaces ? -1 : adapter.lowestLayer;
}
