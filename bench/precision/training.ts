/**
 * Whether LoRA learns as much in int8 as in f32. The head is fixed, so all that a run gains over the
 * frozen encoder has come through the backward pass, and a broken gradient stays at the start.
 */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import type { LabelledDocument } from '../../src/data/document.ts';
import { batches } from '../../src/model/batches.ts';
import { loadCheckpoint, type Checkpoint } from '../../src/model/checkpoint.ts';
import { meanStates, tokensIn } from '../../src/model/embeddings.ts';
import type { Encoder, Window } from '../../src/model/encoder.ts';
import { openCheckpoint } from '../../src/node/checkpoint.ts';
import { nodeHost } from '../../src/node/host.ts';
import { Random } from '../../src/random.ts';
import { adapterParameters, createAdapter, disposeAdapter } from '../../src/tasks/adapters.ts';
import { openDevice } from '../../src/tensor/device.ts';
import { crossEntropy } from '../../src/tensor/ops/cross-entropy.ts';
import { matmul } from '../../src/tensor/ops/matmul.ts';
import { differentiate } from '../../src/tensor/tape.ts';
import { balancedStream } from '../../src/train/balance.ts';
import { dot } from '../../src/train/logistic-math.ts';
import { runLoop, type Objective } from '../../src/train/loop.ts';
import { macroF1OfLogits } from '../../src/train/metrics.ts';
import { trainingOptions } from '../../src/train/options.ts';
import type { Study } from './study.ts';

const SEEDS = [0, 1, 2];
const TOKENS = 16;
const STEPS = 32;
const BATCH = 8;
const HEAD_SHOTS = 2;
const COSINE_SCALE = 16;
/** Some of MPNet's output columns are constant. */
const LEAST_VARIANCE = 1e-10;
const MOST_POINTS_APART = 1.5;
/** Such as "PREOPERATIVE DIAGNOSIS:", which would use up half of a cased model's tokens. */
const HEADING = /\b[A-Z][A-Z /]+:\s*/g;

interface Example {
  readonly window: Window;
  readonly label: number;
}

type Logits = (encoder: Encoder, examples: readonly Example[], noise?: Random) => Tensor2D;

export async function trainingAgreement(study: Study): Promise<void> {
  const { model, threads, record } = study;
  const backend = await openDevice(nodeHost(), { device: 'cpu', precision: 'auto', threads });
  const means: number[] = [];
  const gradients: Float32Array[] = [];
  for (const precision of ['int8', 'f32'] as const) {
    const checkpoint = await loadCheckpoint(await openCheckpoint(model), precision);
    const trial = new Trial(checkpoint, study);
    if (precision === 'int8') record({ precision, untrained: await trial.score({ checkpoint }) });
    gradients.push(await trial.firstGradient());
    if (precision === 'f32') record({ gradientError: relativeError(gradients[0], gradients[1]) });
    let sum = 0;
    for (const seed of SEEDS) {
      const run = await trial.run(seed);
      record({ precision, seed, ...run });
      sum += run.macroF1;
    }
    means.push(sum / SEEDS.length);
    checkpoint.weights.dispose();
  }
  backend.close();
  const [int8, f32] = means;
  record({ int8, f32, passes: Math.abs(int8 - f32) <= MOST_POINTS_APART });
}

function relativeError(found: Float32Array, exact: Float32Array): number {
  const error = found.map((value, i) => value - exact[i]);
  return Math.sqrt(dot(error, error) / dot(exact, exact));
}

class Trial {
  private readonly train: Example[];
  private readonly test: Example[];
  private readonly logits: Logits;

  constructor(
    private readonly checkpoint: Checkpoint,
    { train, test }: Study,
  ) {
    const labels = [...new Set(train.map(({ label }) => label))].sort();
    const example = ({ text, label }: LabelledDocument): Example => ({
      window: checkpoint.tokenizer.encode(text.replace(HEADING, '')).ids.slice(0, TOKENS),
      label: labels.indexOf(label),
    });
    this.train = train.map(example);
    this.test = test.filter((_, i) => i % 2 === 0).map(example);
    const byLabel = labels.flatMap((_, label) =>
      this.train.filter((own) => own.label === label).slice(0, HEAD_SHOTS),
    );
    this.logits = centroidHead(checkpoint, byLabel);
  }

  /** Macro-F1 on half of the test notes, in points. */
  async score(encoder: Encoder): Promise<number> {
    const rows: Float32Array[] = [];
    for (const batch of batches(this.test, ({ window }) => tokensIn(encoder, [window]))) {
      const logits = tf.tidy(() => this.logits(encoder, batch));
      rows.push(...(await logits.array()).map((row) => Float32Array.from(row)));
      logits.dispose();
    }
    const truth = this.test.map(({ label }) => label);
    return 100 * macroF1OfLogits(truth, rows);
  }

  /** The adapter's gradient on one batch, without dropout. */
  firstGradient(): Promise<Float32Array> {
    return this.withObjective(0, async (_, objective) => {
      const loss = (): tf.Scalar => tf.sum(objective.losses(objective.nextBatch()));
      const { gradients } = differentiate(loss, [...objective.parameters[0].tensors]);
      const values = await Promise.all(gradients.map((own) => own.data()));
      return Float32Array.from(values.flatMap((own) => [...own]));
    });
  }

  /** A seed gives both precisions the same start, examples and dropout. */
  run(seed: number): Promise<{ macroF1: number }> {
    return this.withObjective(seed, async (encoder, objective) => {
      await runLoop(objective, { steps: STEPS, seed }, { afterStep: () => Promise.resolve(false) });
      return { macroF1: await this.score(encoder) };
    });
  }

  private async withObjective<T>(
    seed: number,
    use: (encoder: Encoder, objective: LoraObjective) => Promise<T>,
  ): Promise<T> {
    const { checkpoint } = this;
    const options = trainingOptions.parse({ method: 'lora', seed });
    const encoder = { checkpoint, adapter: await createAdapter(checkpoint, options) };
    const stream = balancedStream(this.train, ({ label }) => label, new Random(seed));
    try {
      return await use(encoder, {
        parameters: [adapterParameters(encoder, options)],
        nextBatch: () => Array.from({ length: BATCH }, () => stream.next().value),
        tokens: ({ window }) => tokensIn(encoder, [window]),
        losses: (examples, noise) => {
          const labels = examples.map(({ label }) => label);
          return crossEntropy(this.logits(encoder, examples, noise), tf.tensor1d(labels, 'int32'));
        },
      });
    } finally {
      disposeAdapter(encoder.adapter);
    }
  }
}

interface LoraObjective extends Objective<Example> {
  losses(examples: readonly Example[], noise?: Random): tf.Tensor1D;
}

/** The cosine of a standardised mean state with that of each label's few `examples`, given in order. */
function centroidHead(checkpoint: Checkpoint, examples: readonly Example[]): Logits {
  const states: Logits = (encoder, batch, noise) =>
    meanStates(
      encoder,
      batch.map(({ window }) => [window]),
      noise,
    );
  const unit = (x: tf.Tensor): Tensor2D => tf.mul(x, tf.rsqrt(tf.sum(tf.square(x), 1, true)));
  const frozen = tf.tidy(() => states({ checkpoint }, examples));
  const { mean, variance } = tf.moments(frozen, 0);
  const standard = (x: Tensor2D): Tensor2D =>
    tf.mul(tf.sub(x, mean), tf.rsqrt(tf.add(variance, LEAST_VARIANCE)));
  const grouped = tf.reshape(standard(frozen), [-1, HEAD_SHOTS, checkpoint.config.width]);
  const centroids = tf.mul<Tensor2D>(unit(tf.mean(grouped, 1)), COSINE_SCALE);
  return (...given) => matmul(unit(standard(states(...given))), centroids, false, true);
}
