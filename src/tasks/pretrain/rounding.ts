/** Whether new weights may keep the int8 that their source had earned under the precision rule. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor } from '@tensorflow/tfjs';
import { randomWeight } from '../../model/adapters/lora.ts';
import { calibrate } from '../../model/calibrate.ts';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { meanStates } from '../../model/embeddings.ts';
import type { Originals } from '../../model/originals.ts';
import type { Window } from '../../model/sequence.ts';
import type { Use } from '../../model/usual-precision.ts';
import { loadWeights } from '../../model/weights.ts';
import { Random } from '../../random.ts';
import type { Precision } from '../../tensor/options.ts';
import { differentiate } from '../../tensor/tape.ts';
import { trainingOptions } from '../../train/options.ts';
import { createAdapter, disposeAdapter } from '../adapters.ts';
import type { Rounding } from './types.ts';

/** How many times its source's error a checkpoint may have. */
const TOLERANCE = 1.5;

/** @param originals Weights of the same shapes as the checkpoint's, or its own. */
export async function measureRounding(
  checkpoint: Checkpoint,
  originals: Originals,
  texts: readonly Window[],
): Promise<Rounding> {
  const answer = async (precision: Precision): Promise<Record<Use, Float32Array>> => {
    if (originals === checkpoint.originals && precision === checkpoint.precision) {
      return probe(checkpoint, texts);
    }
    const weights = await loadWeights(originals, checkpoint.config, precision);
    try {
      const other = { ...checkpoint, originals, weights, precision };
      if (precision === 'int8') calibrate(other);
      return await probe(other, texts);
    } finally {
      weights.dispose();
    }
  };
  const [rounded, exact] = [await answer('int8'), await answer('f32')];
  const length = (values: Float32Array): number =>
    Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
  const error = (use: Use): number =>
    length(exact[use].map((value, i) => rounded[use][i] - value)) / length(exact[use]);
  return { reading: error('reading'), training: error('training') };
}

export function inheritedPass(passed: Use, source: Rounding, own: Rounding): Use | undefined {
  const holds = (use: Use): boolean => own[use] <= TOLERANCE * source[use];
  if (!holds('reading')) return undefined;
  return holds('training') ? passed : 'reading';
}

async function probe(
  checkpoint: Checkpoint,
  texts: readonly Window[],
): Promise<Record<Use, Float32Array>> {
  const adapter = await createAdapter(checkpoint, trainingOptions.parse({}));
  const { width } = checkpoint.config;
  const found = tf.tidy(() => {
    const pulls = randomWeight(texts.length, width, new Random(0));
    const groups = texts.map((text) => [text]);
    const centred: Tensor[] = [];
    const { gradients } = differentiate(
      () => {
        const means = meanStates({ checkpoint, adapter }, groups);
        centred.push(tf.keep(tf.sub(means, tf.mean(means, 0))));
        return tf.sum(tf.mul(means, tf.tensor2d(pulls, means.shape)));
      },
      Object.values(adapter?.tensors ?? {}),
    );
    return [centred[0], tf.concat(gradients.map((each) => tf.reshape(each, [-1])))];
  });
  try {
    const [reading, training] = await Promise.all(found.map((each) => each.data<'float32'>()));
    return { reading, training };
  } finally {
    tf.dispose(found);
    disposeAdapter(adapter);
  }
}
