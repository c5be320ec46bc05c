/** The transformer itself: embeddings, then the blocks. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../random.ts';
import { offTape } from '../tensor/tape.ts';
import { Adapted } from './adapted.ts';
import type { Adapter } from './adapter.ts';
import { attentions } from './attend.ts';
import { block } from './block.ts';
import type { Checkpoint } from './checkpoint.ts';
import { embedRows, layRows } from './input.ts';
import { blockName } from './layout.ts';
import { checkpointTensors } from './modules.ts';
import type { Past } from './past.ts';
import type { Sequence } from './sequence.ts';

export { longestWindow, sequenceLength, type Window } from './sequence.ts';

/** A checkpoint, as an adapter changes it. */
export interface Encoder {
  readonly checkpoint: Checkpoint;
  readonly adapter?: Adapter;
  /**
   * In a Longformer, how many of each sequence's first rows are global. The default of 1 suits a
   * sequence head. Language and token heads were trained with none, and an answer head with all that
   * come before the question's closing token.
   */
  readonly globalTokens?: number;
}

export interface EncodeOptions {
  /** Stop early, and give the states that enter this block. */
  readonly until?: number;
  /** Carry on from what `until: layer` gave for the same sequences. The states stay the caller's. */
  readonly from?: { readonly layer: number; readonly states: Tensor2D };
  /** Read on from these tokens, and add the new ones to them. */
  readonly past?: Past;
  /** Is shown each block's keys and values, [tokens, 2 * keyWidth], as a prefix would hold them. */
  readonly onKeys?: (layer: number, keysAndValues: Tensor2D) => void;
}

/**
 * The last states, [tokens, width], for sequences laid end to end.
 * @param noise Turns dropout on, and seeds it.
 */
export function encode(
  encoder: Encoder,
  sequences: readonly Sequence[],
  noise?: Random,
  options: EncodeOptions = {},
): Tensor2D {
  const { until, from, past } = options;
  const { checkpoint, adapter } = encoder;
  const { config, weights } = checkpoint;
  if (past && !config.architecture.causal) throw new RangeError('Only a decoder can read on.');
  const rows = layRows(encoder, sequences, past?.lengths);
  const lowest = lowestTrained(encoder);
  const stage = (layer: number, compute: () => Tensor2D): Tensor2D =>
    tf.tidy(layer >= lowest ? compute : () => offTape(compute));

  return tf.tidy(() => {
    const attentionOf = attentions(encoder, rows, noise, options);
    let x = from?.states.clone() ?? stage(-1, () => embedRows(encoder, rows, noise));
    for (let layer = from?.layer ?? 0; layer < (until ?? config.layers); layer++) {
      const input = x;
      const run = new Adapted(adapter, noise, blockName(config, layer));
      x = stage(layer, () => block(input, weights.blocks[layer], config, run, attentionOf(layer)));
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
