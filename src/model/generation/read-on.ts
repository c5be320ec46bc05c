/** The loop of all generation. Each step reads only the newest ids, against the keys and values so far. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { offTape } from '../../tensor/tape.ts';
import { virtualTokens } from '../adapter.ts';
import { encode, type Encoder } from '../encoder.ts';
import { endRows } from '../heads/task.ts';
import { Past } from '../past.ts';

export interface Writing {
  /** The ids that the model has yet to read. */
  unread: Int32Array;
}

/** Its tensors last until it has been answered. */
export interface Turn<Own> {
  /** Counted from 0. */
  readonly step: number;
  readonly open: readonly Own[];
  /** Of all that was just read, laid end to end. At step 0, those of the prompts. */
  readonly states: Tensor2D;
  /** [open, width]: the last of each. */
  readonly latest: Tensor2D;
}

/** @param answer Gives those of `open` that go on, in order, each with new `unread` ids. */
export async function readOn<Own extends Writing>(
  encoder: Encoder,
  batch: readonly Own[],
  answer: (turn: Turn<Own>) => Promise<readonly Own[]>,
): Promise<void> {
  const past = new Past();
  try {
    for (let step = 0, open = batch; open.length > 0; step++) {
      const virtual = step === 0 ? virtualTokens(encoder.adapter) : 0;
      const sequences = open.map(({ unread }) => ({ ids: unread }));
      const lengths = sequences.map(({ ids }) => virtual + ids.length);
      const read = tf.tidy(() =>
        offTape(() => {
          const states = encode(encoder, sequences, undefined, { past });
          return { states, latest: endRows(states, lengths, 'last') };
        }),
      );
      const going = await answer({ step, open, ...read }).finally(() => tf.dispose(read));
      if (going.length < open.length) past.select(going.map((own) => open.indexOf(own)));
      open = going;
    }
  } finally {
    past.dispose();
  }
}
