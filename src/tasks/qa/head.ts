/** Scores each token as an answer's start and as its end. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { headsOf } from '../../model/heads/descriptions.ts';
import { hasTaskHead, loadTaskHead } from '../../model/heads/task.ts';
import { Random } from '../../random.ts';
import { linear } from '../../tensor/ops/linear.ts';
import type { LinearHead } from '../../train/logistic.ts';

export interface AnswerHead {
  /** The weight, [2, width], and the bias. Training changes them in place. */
  readonly tensors: readonly [Tensor2D, Tensor1D];
  /** [tokens, 2], from states [tokens, width]. */
  logits(states: Tensor2D): Tensor2D;
  values(): Promise<LinearHead>;
  dispose(): void;
}

/** Near zero, as Transformers starts a head, but not at it: the adapter would get no gradient. */
const NEW_WEIGHT = 0.03;

/** Without `saved`, it starts as the checkpoint's own head or, if there is none, at random. */
export async function openAnswerHead(
  checkpoint: Checkpoint,
  saved?: LinearHead,
): Promise<AnswerHead> {
  const isOwn = hasTaskHead(checkpoint, 'answer');
  const start = saved ?? (isOwn ? await ownWeights(checkpoint) : newWeights(checkpoint));
  const own = isOwn ? await loadTaskHead(checkpoint, 'answer') : undefined;
  const weight = tf.tensor2d(start.weight.slice(), [2, checkpoint.config.width]);
  const bias = tf.tensor1d(start.bias.slice());
  return {
    tensors: [weight, bias],
    logits: (states) =>
      tf.tidy(() => linear(own?.features(states, []) ?? states, weight, { bias })),
    values: async () => ({
      weight: await weight.data<'float32'>(),
      bias: await bias.data<'float32'>(),
    }),
    dispose() {
      own?.dispose();
      tf.dispose([weight, bias]);
    },
  };
}

async function ownWeights(checkpoint: Checkpoint): Promise<LinearHead> {
  const { originals, config } = checkpoint;
  const { output } = headsOf(checkpoint).answer;
  return {
    weight: (await originals.read(`${output}.weight`, [2, config.width])).values,
    bias: (await originals.read(`${output}.bias`, [2])).values,
  };
}

function newWeights({ config }: Checkpoint): LinearHead {
  const random = new Random(0);
  const draw = (): number => NEW_WEIGHT * (2 * random.uniform() - 1);
  return {
    weight: Float32Array.from({ length: 2 * config.width }, draw),
    bias: new Float32Array(2),
  };
}
