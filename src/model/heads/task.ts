/** The heads of fine-tuned checkpoints: a label for a sequence or for each token, or an answer's ends. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { z } from 'zod';
import { UserError } from '../../errors.ts';
import { embed } from '../../tensor/ops/embed.ts';
import { pool } from '../../tensor/ops/pool.ts';
import { packSequences } from '../../tensor/ops/sequences.ts';
import type { TaskDescription } from '../architectures/heads.ts';
import type { Checkpoint } from '../checkpoint.ts';
import { settingReader } from '../config.ts';
import { linearPart } from '../layout.ts';
import type { Originals } from '../originals.ts';
import { headsOf } from './descriptions.ts';
import { hasTransform, loadTransform, readHead, UNADAPTED } from './transform.ts';

const KINDS = {
  sequence: { title: 'sequence-classification', suffix: 'ForSequenceClassification' },
  token: { title: 'token-classification', suffix: 'ForTokenClassification' },
  answer: { title: 'question-answering', suffix: 'ForQuestionAnswering' },
};

export type HeadKind = keyof typeof KINDS;

export interface TaskHead {
  /** One for each column of the logits. An answer head's are `start` and `end`. */
  readonly labels: readonly string[];
  /**
   * What the last product reads, from `encode`'s states for sequences of so many rows: a row for each
   * sequence in a sequence head, and otherwise for each of the states.
   */
  features(states: Tensor2D, lengths: readonly number[]): Tensor2D;
  /** A row for each of `features`. */
  logits(states: Tensor2D, lengths: readonly number[]): Tensor2D;
  dispose(): void;
}

/** A head that was trained apart from its checkpoint, as with an adapter. */
export interface SeparateHead {
  /** Its tensors, and any of the checkpoint's that it uses, such as the pooler. */
  readonly originals: Originals;
  readonly labels: readonly string[];
}

/** Whether the checkpoint was saved with a head of this kind. */
export function hasTaskHead(checkpoint: Checkpoint, kind: HeadKind): boolean {
  return holds(checkpoint.originals, headsOf(checkpoint)[kind]) && isSavedAs(checkpoint, kind);
}

function holds(originals: Originals, { output, transform }: TaskDescription): boolean {
  return originals.has(`${output}.weight`) && hasTransform(originals, transform);
}

export async function loadTaskHead(
  checkpoint: Checkpoint,
  kind: HeadKind,
  separate?: SeparateHead,
): Promise<TaskHead> {
  const { source, config } = checkpoint;
  const { originals } = separate ?? checkpoint;
  const { title } = KINDS[kind];
  const description = headsOf(checkpoint)[kind];
  const { pooling, output, unbiased } = description;
  if (!(separate ? holds(originals, description) : hasTaskHead(checkpoint, kind))) {
    throw new UserError(
      `${source.name} has no ${title} head; choose a model that was fine-tuned for that.`,
    );
  }
  const labels = separate?.labels ?? (kind === 'answer' ? ['start', 'end'] : labelsOf(checkpoint));
  return readHead(originals, async (reader) => {
    const transform = await loadTransform(reader, description.transform);
    const last = await reader.load(linearPart(output, config.width, labels.length, !unbiased));
    const features: TaskHead['features'] = (states, lengths) =>
      tf.tidy(() => transform(pooled(states, lengths, pooling)));
    return {
      labels,
      features,
      logits: (...given) => tf.tidy(() => UNADAPTED.dense(features(...given), last)),
      dispose: () => reader.dispose(),
    };
  });
}

/** Heads of two kinds can have tensors of one name and shape, so only the saved class tells them apart. */
function isSavedAs({ config, source }: Checkpoint, kind: HeadKind): boolean {
  const classes = settingReader(config, source.name)(
    'architectures',
    z.array(z.string()).default([]),
  );
  const [stated] = Object.entries(KINDS).filter(([, { suffix }]) =>
    classes.some((name) => name.endsWith(suffix)),
  );
  return !stated || stated[0] === kind;
}

/** Transformers leaves out the names when they are its two default ones. */
function labelsOf({ config, source }: Checkpoint): string[] {
  const names = z
    .record(z.string(), z.coerce.string())
    .default({ 0: 'LABEL_0', 1: 'LABEL_1' })
    .refine((byId) => '0' in byId && Object.keys(byId).every((id, i) => id === String(i)));
  return Object.values(settingReader(config, source.name)('id2label', names));
}

function pooled(
  states: Tensor2D,
  lengths: readonly number[],
  pooling: TaskDescription['pooling'],
): Tensor2D {
  if (!pooling) return states;
  if (pooling === 'mean') return pool(states, packSequences(lengths));
  return endRows(states, lengths, pooling);
}

/** The first or last state of each sequence. */
export function endRows(
  states: Tensor2D,
  lengths: readonly number[],
  end: 'first' | 'last',
): Tensor2D {
  let next = 0;
  const rows = lengths.map((length) => (next += length) - (end === 'first' ? length : 1));
  return embed(states, tf.tensor1d(rows, 'int32'));
}
