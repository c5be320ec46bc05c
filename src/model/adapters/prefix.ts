import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Adapter, TensorSource } from '../adapter.ts';
import type { Checkpoint } from '../checkpoint.ts';
import { encode } from '../encoder.ts';
import { enclose } from '../sequence.ts';
import { startingIds, valuesOf, VIRTUAL_KEY, virtualPeftConfig } from './virtual.ts';

/**
 * Prefix tuning: `count` learned keys and values in every block. They start as those that the
 * checkpoint itself computes for some ordinary words, since noise there would swamp its attention.
 */
export async function prefixAdapter(
  checkpoint: Checkpoint,
  count: number,
  source: TensorSource,
): Promise<Adapter> {
  const { layers, keyWidth, keyHeads } = checkpoint.config;
  const initial = await startingPrefix(checkpoint, count);
  const rows = source(VIRTUAL_KEY, [count, layers * 2 * keyWidth], () => initial);
  const shape = { layers, wordWidth: keyWidth, heads: keyHeads };
  return {
    prefix: { length: count, compute: () => rows },
    lowestLayer: 0,
    tensors: { [VIRTUAL_KEY]: rows },
    peftConfig: virtualPeftConfig('PREFIX_TUNING', count, shape),
  };
}

/** [count, layers * 2 * keyWidth] */
export function startingPrefix(checkpoint: Checkpoint, count: number): Promise<Float32Array> {
  const ids = enclose(checkpoint, startingIds(checkpoint, count)).ids.subarray(0, count);
  return valuesOf(() => keysAndValues(checkpoint, ids));
}

function keysAndValues(checkpoint: Checkpoint, ids: Int32Array): Tensor2D {
  const blocks: Tensor2D[] = [];
  try {
    encode({ checkpoint }, [{ ids }], undefined, {
      onKeys: (layer, rows) => void (blocks[layer] = tf.keep(rows.clone())),
    });
    return tf.concat(blocks, 1);
  } finally {
    tf.dispose(blocks);
  }
}
