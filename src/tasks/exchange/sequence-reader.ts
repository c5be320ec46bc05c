/** Reads a note as Transformers' sequence heads do: through the pooler, or at one token. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { meanPooling } from '../../model/embeddings.ts';
import { encode, sequenceLength, type Encoder, type Window } from '../../model/encoder.ts';
import { loadTaskHead } from '../../model/heads/task.ts';
import { Originals } from '../../model/originals.ts';
import { textStart } from '../../model/sequence.ts';
import { pool } from '../../tensor/ops/pool.ts';
import { packSequences } from '../../tensor/ops/sequences.ts';
import { readSavedAdapter } from '../adapter-files.ts';
import { GRADIENT_PASSES, gradientShares } from '../classify/gradient-shares.ts';
import type { Reader } from '../classify/reader.ts';
import type { ModelFiles } from '../types.ts';
import { overlaid } from './tensors.ts';

/** Its vectors are what the head's last layer reads. PEFT saves no pooler, so that is the base's. */
export async function sequenceReader(
  encoder: Encoder,
  window: number,
  files: ModelFiles,
  labels: readonly string[],
): Promise<Reader> {
  const { checkpoint } = encoder;
  const { config } = checkpoint;
  const saved = await readSavedAdapter(config, files);
  const file = overlaid(checkpoint.originals.file, saved.head);
  const originals = new Originals(file, config.architecture.prefix);
  const head = await loadTaskHead(checkpoint, 'sequence', { originals, labels });
  const readOff = (states: Tensor2D, groups: readonly Window[][]): Tensor2D => {
    const lengths = groups.flat().map((each) => sequenceLength(encoder, each));
    return pool(head.features(states, lengths), packSequences(groups.map(({ length }) => length)));
  };
  const reading = {
    ...meanPooling(encoder, window),
    unit: false,
    readOff,
    sequenceOf: (each: Window) => each,
    textStart: textStart(encoder),
  };
  return {
    ...reading,
    pooled: (groups) => tf.tidy(() => readOff(encode(encoder, groups.flat()), groups)),
    sharePasses: GRADIENT_PASSES,
    shares: ({ ids }, directions, onBatch) => gradientShares(reading, ids, directions, onBatch),
    dispose: () => head.dispose(),
  };
}
