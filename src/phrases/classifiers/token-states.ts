/** A frozen encoder's last states for each token of short texts. */
import { batches } from '../../model/batches.ts';
import { encode, longestWindow, sequenceLength, type Encoder } from '../../model/encoder.ts';
import { textStart } from '../../model/sequence.ts';
import type { Job } from '../../tasks/job.ts';
import { dot } from '../../train/logistic-math.ts';

/** [tokens, width], without the special tokens, and with zeros in front up to `LEAST_ROWS`. */
export type States = Float32Array;

/** In TensorFlow.js 4.22, the gradient of a recurrent layer throws on a sequence of one. */
const LEAST_ROWS = 2;

export interface TokenStates {
  readonly width: number;
  of(text: string): States;
}

export async function readTokenStates(
  encoder: Encoder,
  texts: readonly string[],
  job: Job,
): Promise<TokenStates> {
  const { tokenizer, config } = encoder.checkpoint;
  const { width } = config;
  const phrases = [...new Set(texts)].map((text) => ({
    text,
    ids: tokenizer.encode(text).ids.subarray(0, longestWindow(encoder)),
  }));
  job.expect(phrases.length);
  const read = new Map<string, States>();
  for (const batch of batches(phrases, ({ ids }) => sequenceLength(encoder, ids))) {
    const tensor = encode(
      encoder,
      batch.map(({ ids }) => ids),
    );
    const values = await tensor.data<'float32'>().finally(() => tensor.dispose());
    let row = textStart(encoder);
    for (const { text, ids } of batch) {
      const states = new Float32Array(Math.max(ids.length, LEAST_ROWS) * width);
      const own = values.subarray(row * width, (row + ids.length) * width);
      states.set(own, states.length - own.length);
      read.set(text, states);
      row += sequenceLength(encoder, ids);
    }
    await job.advance(batch.length);
  }
  const scale = 1 / rootMeanSquare([...read.values()]);
  // Encoders' states differ in size by a hundred times, and the networks have one learning rate.
  for (const [text, states] of read)
    read.set(
      text,
      states.map((value) => value * scale),
    );
  return { width, of: (text) => read.get(text) as States };
}

function rootMeanSquare(all: readonly States[]): number {
  const squares = all.reduce((sum, states) => sum + dot(states, states), 0);
  return Math.sqrt(squares / all.reduce((sum, { length }) => sum + length, 0)) || 1;
}
