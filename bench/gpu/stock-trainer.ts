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
      await tf.concat(keys.map((key) => grads[this.trained[key].name].flatten())).data(),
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
    const places = table('position').slice(0, ids.shape[1]).add(table('token_type'));
    let x = table('word').gather(ids).add(places).reshape([-1, width]);
    x = this.dropout(this.norm(x, 'embeddings'));
    for (let layer = 0; layer < layers; layer++)
      x = this.block(x, `encoder.layer.${layer}`, examples.length);
    const logits = x
      .reshape([examples.length, -1, width])
      .mean(1)
      .matMul(this.trained.head, false, true);
    const labels = tf.oneHot(
      examples.map(({ label }) => label),
      this.job.classes,
    );
    return tf.losses.softmaxCrossEntropy(labels, logits);
  }

  /** `x` is [tokens, width], because a product of rank 3 by rank 2 has no gradient. */
  private block(x: Tensor, name: string, batch: number): Tensor {
    const { width, heads } = SHAPES[this.model];
    const [q, k, v] = ['query', 'key', 'value'].map((part) =>
      this.dense(x, `${name}.attention.self.${part}`)
        .reshape([batch, -1, heads, width / heads])
        .transpose([0, 2, 1, 3]),
    );
    const scores = q.mul((width / heads) ** -0.5).matMul(k, false, true);
    const context = this.dropout(scores.softmax())
      .matMul(v)
      .transpose([0, 2, 1, 3])
      .reshape([-1, width]);
    const finish = (input: Tensor, residual: Tensor, part: string): Tensor =>
      this.norm(this.dropout(this.dense(input, `${part}.dense`)).add(residual), part);
    const attended = finish(context, x, `${name}.attention.output`);
    const inner = this.dense(attended, `${name}.intermediate.dense`);
    return finish(
      inner.mul(inner.mul(Math.SQRT1_2).erf().add(1)).mul(0.5),
      attended,
      `${name}.output`,
    );
  }

  private dense(x: Tensor, name: string): Tensor {
    const y = x
      .matMul(this.weights[`${name}.weight`], false, true)
      .add(this.weights[`${name}.bias`]);
    const [down, up] = ['A', 'B'].map(
      (side) => this.trained[`base_model.model.${name}.lora_${side}.weight`],
    );
    if (!down) return y;
    const low = this.dropout(x)
      .matMul(down, false, true)
      .mul(this.job.alpha / this.job.rank);
    return y.add(low.matMul(up, false, true));
  }

  private norm(x: Tensor, name: string): Tensor {
    const centred = x.sub(x.mean(1, true));
    const unit = centred.mul(centred.square().mean(1, true).add(EPSILON).rsqrt());
    return unit
      .mul(this.weights[`${name}.LayerNorm.weight`])
      .add(this.weights[`${name}.LayerNorm.bias`]);
  }

  /** `tf.dropout` draws its mask in a JavaScript loop, so this keeps one for each shape on the GPU. */
  private dropout(x: Tensor): Tensor {
    if (!this.noisy) return x;
    const key = x.shape.join();
    const mask = this.masks.get(key) ?? tf.keep(tf.dropout(tf.ones(x.shape), this.job.dropout));
    this.masks.set(key, mask);
    return x.mul(mask);
  }
}
