import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../../random.ts';
import { addResidual } from '../../tensor/ops/dropout.ts';
import { linear } from '../../tensor/ops/linear.ts';
import type { Adapter, TensorSource } from '../adapter.ts';
import type { Checkpoint } from '../checkpoint.ts';
import { randomWeight } from './lora.ts';
import { promptAdapter } from './prompt.ts';
import { VIRTUAL_KEY } from './virtual.ts';

const HIDDEN = 128;

/**
 * P-tuning: a prompt that a small network writes. The network adds to its input, and its last layer
 * starts at zero, so training starts from real words. As in PEFT, only its output is saved.
 * @param random Starts the network. Without it there is none: a saved prompt is used as it stands.
 */
export async function pTuningAdapter(
  checkpoint: Checkpoint,
  count: number,
  source: TensorSource,
  random?: Random,
): Promise<Adapter> {
  const plain = await promptAdapter(checkpoint, count, source);
  const peftConfig = { ...plain.peftConfig, peft_type: 'P_TUNING', encoder_hidden_size: HIDDEN };
  if (!random) return { ...plain, peftConfig };

  const sizes = [checkpoint.config.wordWidth, HIDDEN, HIDDEN, checkpoint.config.wordWidth];
  const tensors: Record<string, Tensor> = { ...plain.tensors };
  const layers = sizes.slice(1).map((outputs, i) => {
    const isLast = i === sizes.length - 2;
    const weight = isLast
      ? tf.zeros<tf.Rank.R2>([outputs, sizes[i]])
      : tf.tensor2d(randomWeight(outputs, sizes[i], random), [outputs, sizes[i]]);
    const bias = tf.zeros<tf.Rank.R1>([outputs]);
    Object.assign(tensors, { [`network.${i}.weight`]: weight, [`network.${i}.bias`]: bias });
    return (x: Tensor2D) => linear(x, weight, { bias, activation: isLast ? 'none' : 'relu' });
  });
  const compute = (): Tensor2D => {
    const rows = plain.prompt.compute();
    return addResidual(
      layers.reduce((x, layer) => layer(x), rows),
      rows,
    );
  };
  return {
    lowestLayer: 0,
    tensors,
    peftConfig,
    prompt: { length: count, compute },
    stored: () => ({ [VIRTUAL_KEY]: compute() }),
  };
}
