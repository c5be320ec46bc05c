/** The head that scores a vocabulary: at a mask in an encoder, and for the next token in a decoder. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { UserError } from '../../errors.ts';
import { embed } from '../../tensor/ops/embed.ts';
import { FrozenWeight, linear } from '../../tensor/ops/linear.ts';
import { vocabularyLoss } from '../../tensor/ops/vocabulary-loss.ts';
import { offTape } from '../../tensor/tape.ts';
import { Adapted } from '../adapted.ts';
import type { Adapter } from '../adapter.ts';
import type { LanguageDescription } from '../architectures/heads.ts';
import type { Checkpoint } from '../checkpoint.ts';
import { transpose } from '../weights.ts';
import { headsOf } from './descriptions.ts';
import { hasTransform, loadTransform, readHead } from './transform.ts';

export interface LanguageHead {
  /** How many tokens it scores. */
  readonly size: number;
  /** [states, ids] or, without `ids`, [states, vocabulary]. Chosen ids cost only their own rows. */
  logits(states: Tensor2D, ids?: ArrayLike<number>): Tensor2D;
  /**
   * Each state's cross-entropy over the whole vocabulary, in little memory. There is at least one.
   * @param tuned Replaces the tensors of the transform, so that they can train.
   */
  losses(states: Tensor2D, targets: Int32Array, tuned?: Adapter): Tensor1D;
  /** What `rows` are multiplied with, [states, width]. */
  transform(states: Tensor2D): Tensor2D;
  /** New tensors, [ids, width] and [ids]. */
  rows(ids: ArrayLike<number>): { weight: Tensor2D; bias: Tensor1D };
  dispose(): void;
}

export function hasLanguageHead(checkpoint: Checkpoint): boolean {
  const { originals } = checkpoint;
  const { transform, decoder, tied, biases } = headsOf(checkpoint).language;
  return (
    hasTransform(originals, transform) &&
    (tied || originals.has(`${decoder}.weight`)) &&
    (biases.length === 0 || biases.some((name) => originals.has(name)))
  );
}

export async function loadLanguageHead(checkpoint: Checkpoint): Promise<LanguageHead> {
  const { source, config, originals, weights } = checkpoint;
  if (!hasLanguageHead(checkpoint)) {
    const kind = config.architecture.causal ? 'next-token' : 'masked-language';
    throw new UserError(
      `${source.name} was saved without its ${kind} head; choose a model that has one, such as distilbert/distilbert-base-uncased.`,
    );
  }
  const description = headsOf(checkpoint).language;
  const [size] = weights.words.shape;
  return readHead(originals, async (reader) => {
    const transform = await loadTransform(reader, description.transform);
    const biasName = description.biases.find((name) => originals.has(name));
    const biases = biasName
      ? (await originals.read(biasName, [size])).values
      : new Float32Array(size);
    const values = await readTable(checkpoint, description);
    const table = values ? tf.tensor2d(values, [size, config.width]) : weights.words.clone();
    const bias = tf.tensor1d(biases);
    /** As large as the table, so it is made only if the whole vocabulary is asked for. */
    let packed: FrozenWeight | undefined;
    const whole = (): FrozenWeight => (packed ??= new FrozenWeight(table, 'f32'));

    const rows: LanguageHead['rows'] = (ids) => {
      const chosen = Int32Array.from(ids);
      return tf.tidy(() => ({
        weight: offTape(() => embed(table, tf.tensor1d(chosen, 'int32'))),
        bias: tf.tensor1d(Float32Array.from(chosen, (id) => biases[id])),
      }));
    };
    return {
      size,
      transform,
      rows,
      logits: (states, ids) =>
        tf.tidy(() => {
          const chosen = ids && rows(ids);
          const weight = chosen?.weight ?? whole();
          return linear(transform(states), weight, { bias: chosen?.bias ?? bias });
        }),
      losses: (states, targets, tuned) =>
        tf.tidy(() =>
          vocabularyLoss(transform(states, new Adapted(tuned, undefined)), whole(), bias, targets),
        ),
      dispose() {
        reader.dispose();
        packed?.dispose();
        tf.dispose([table, bias]);
      },
    };
  });
}

/** A row for each token, or undefined if the table of words serves as it is. */
async function readTable(
  { config, originals, weights }: Checkpoint,
  { decoder, tied, rest }: LanguageDescription,
): Promise<Float32Array | undefined> {
  const { width, wordWidth, architecture } = config;
  const [size] = weights.words.shape;
  const restName = width > wordWidth ? rest : undefined;
  if (tied && !restName) return undefined;
  const name = `${tied ? architecture.tables.words : decoder}.weight`;
  const { values: words } = await originals.read(name, [size, wordWidth]);
  if (!restName) return words;
  const columns = new Float32Array(width * size);
  columns.set(transpose(words, size, wordWidth));
  columns.set((await originals.read(restName, [width - wordWidth, size])).values, words.length);
  return transpose(columns, width, size);
}
