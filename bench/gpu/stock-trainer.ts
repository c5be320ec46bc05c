/**
 * The same model and LoRA step in stock TensorFlow.js ops, written as well as they allow.
 * Examples are of one length, so it needs no padding and no attention mask.
 */
import * as tf from '@tensorflow/tfjs';
import type { Tensor } from '@tensorflow/tfjs';
import { CHECKED_EXAMPLES, type LoraJob, type State } from '../shared/lora-job.ts';
import { timed } from '../shared/timed.ts';
import { EPSILON, FIRST, LAST, randomWeights, SHAPES, type RandomModel } from './random-model.ts';

export class StockTrainer {
  private readonly weights: Record<string, Tensor> = {};
  private readonly trained: Record<string, tf.Variable> = {};
  private readonly masks = new Map<string, Tensor>();
  private readonly optimiser: tf.Optimizer;
  private noisy = true;

  constructor(
    private readonly model: RandomModel,
    private readonly job: LoraJob,
  ) {
    const { width, layers } = SHAPES[model];
    for (const [key, { shape, values }] of Object.entries(randomWeights(model))) {
      this.weights[key] = tf.tensor(values, shape);
    }
    const small = (shape: number[]): tf.Variable => tf.randomUniform(shape, -0.05, 0.05).variable();
    for (let layer = 0; layer < layers; layer++) {
      for (const part of ['query', 'value']) {
        const name = `base_model.model.encoder.layer.${layer}.attention.self.${part}`;
        this.trained[`${name}.lora_A.weight`] = small([job.rank, width]);
        this.trained[`${name}.lora_B.weight`] = tf.zeros([width, job.rank]).variable();
      }
    }
    this.trained.head = small([job.classes, width]);
    this.optimiser = tf.train.adam(job.rate);
  }

  /** Seconds for `steps` steps on all the examples. */
  async train(steps: number): Promise<number> {
    this.noisy = true;
    const { seconds } = await timed(async () => {
      for (let step = 0; step < steps; step++) {
        tf.tidy(() => void this.optimiser.minimize(() => this.loss(this.job.examples)));
      }
      await this.trained.head.data();
    });
    return seconds;
  }

  /** The adapter's gradient at Bedside's tensors, without dropout. */
  async gradient(state: State): Promise<number[]> {
    this.noisy = false;
    for (const [key, values] of Object.entries(state)) {
      this.trained[key].assign(tf.tensor(values, this.trained[key].shape));
    }
    const { grads } = tf.variableGrads(() =>
      this.loss(this.job.examples.slice(0, CHECKED_EXAMPLES)),
    );
    const keys = Object.keys(state).filter((key) => key !== 'head');
    return Array.from(
      await tf.concat(keys.map((key) => tf.reshape(grads[this.trained[key].name], [-1]))).data(),
    );
  }

  private loss(examples: LoraJob['examples']): tf.Scalar {
    const { width, layers } = SHAPES[this.model];
    const ids = tf.tensor2d(
      examples.map((each) => [FIRST, ...each.ids, LAST]),
      undefined,
      'int32',
    );
    const table = (name: string): Tensor => this.weights[`embeddings.${name}_embeddings.weight`];
    const places = tf.add(tf.slice(table('position'), 0, ids.shape[1]), table('token_type'));
    let x = tf.reshape(tf.add(tf.gather(table('word'), ids), places), [-1, width]);
    x = this.dropout(this.norm(x, 'embeddings'));
    for (let layer = 0; layer < layers; layer++)
      x = this.block(x, `encoder.layer.${layer}`, examples.length);
    const pooled = tf.mean(tf.reshape(x, [examples.length, -1, width]), 1);
    const logits = tf.matMul(pooled, this.trained.head, false, true);
    const labels = tf.oneHot(
      examples.map(({ label }) => label),
      this.job.classes,
    );
    return tf.losses.softmaxCrossEntropy(labels, logits);
  }

  /** `x` is [tokens, width], because a product of rank 3 by rank 2 has no gradient. */
  private block(x: Tensor, name: string, batch: number): Tensor {
    const { width, heads } = SHAPES[this.model];
    const swap = (input: Tensor): Tensor => tf.transpose(input, [0, 2, 1, 3]);
    const byHead = [batch, -1, heads, width / heads];
    const [q, k, v] = ['query', 'key', 'value'].map((part) =>
      swap(tf.reshape(this.dense(x, `${name}.attention.self.${part}`), byHead)),
    );
    const scores = tf.matMul(tf.mul(q, (width / heads) ** -0.5), k, false, true);
    const context = tf.reshape(swap(tf.matMul(this.dropout(tf.softmax(scores)), v)), [-1, width]);
    const finish = (input: Tensor, residual: Tensor, part: string): Tensor =>
      this.norm(tf.add(this.dropout(this.dense(input, `${part}.dense`)), residual), part);
    const attended = finish(context, x, `${name}.attention.output`);
    const inner = this.dense(attended, `${name}.intermediate.dense`);
    const gate = tf.add(tf.erf(tf.mul(inner, Math.SQRT1_2)), 1);
    return finish(tf.mul(tf.mul(inner, gate), 0.5), attended, `${name}.output`);
  }

  private dense(x: Tensor, name: string): Tensor {
    const product = tf.matMul(x, this.weights[`${name}.weight`], false, true);
    const y = tf.add(product, this.weights[`${name}.bias`]);
    const [down, up] = ['A', 'B'].map(
      (side) => this.trained[`base_model.model.${name}.lora_${side}.weight`],
    );
    if (!down) return y;
    const low = tf.mul(
      tf.matMul(this.dropout(x), down, false, true),
      this.job.alpha / this.job.rank,
    );
    return tf.add(y, tf.matMul(low, up, false, true));
  }

  private norm(x: Tensor, name: string): Tensor {
    const centred = tf.sub(x, tf.mean(x, 1, true));
    const unit = tf.mul(centred, tf.rsqrt(tf.add(tf.mean(tf.square(centred), 1, true), EPSILON)));
    const scaled = tf.mul(unit, this.weights[`${name}.LayerNorm.weight`]);
    return tf.add(scaled, this.weights[`${name}.LayerNorm.bias`]);
  }

  /** `tf.dropout` draws its mask in a JavaScript loop, so this keeps one for each shape on the GPU. */
  private dropout(x: Tensor): Tensor {
    if (!this.noisy) return x;
    const key = x.shape.join();
    const mask = this.masks.get(key) ?? tf.keep(tf.dropout(tf.ones(x.shape), this.job.dropout));
    this.masks.set(key, mask);
    return tf.mul(x, mask);
  }
}
