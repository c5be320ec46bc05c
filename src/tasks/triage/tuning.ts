/** How the adapter and the attention learn together, on segments drawn from the histories. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { batches } from '../../model/batches.ts';
import { sequenceLength, type Encoder } from '../../model/encoder.ts';
import { sum } from '../../numbers.ts';
import { Random } from '../../random.ts';
import { crossEntropy } from '../../tensor/ops/cross-entropy.ts';
import { pool } from '../../tensor/ops/pool.ts';
import { packSequences } from '../../tensor/ops/sequences.ts';
import { balancedStream } from '../../train/balance.ts';
import type { Objective } from '../../train/loop.ts';
import { adapterParameters } from '../adapters.ts';
import { attend, EMPTY_WEIGHT, offDevice, onDevice, type Head } from './attention.ts';
import type { TriageOptions } from './options.ts';
import { drawSegments, type Drawn, type Segment } from './segments.ts';
import type { Lesson, Syllabus } from './syllabus.ts';

const HEAD_RATES = { attention: 3e-3, values: 3e-3 };

export interface Example {
  readonly label: number;
  readonly segments: readonly Drawn[];
}

export interface Tuning extends Required<Omit<Objective<Example>, 'validate'>> {
  /** The head as it is now. */
  head(): Promise<Head>;
  dispose(): void;
}

export function tuning(
  encoder: Encoder,
  lessons: readonly Lesson[],
  syllabus: Pick<Syllabus, 'segments'>,
  start: Head,
  options: TriageOptions,
  pause: () => Promise<void>,
): Tuning {
  const random = new Random(options.seed + 1);
  const stream = balancedStream(lessons, ({ target }) => target, random);
  const head = onDevice(start);
  const rowsOf = ({ ids }: Segment): number => sequenceLength(encoder, ids);
  const rowsIn = (group: readonly Segment[]): number => sum(group, rowsOf);

  /** [groups, 2 × labels] */
  const sumsOf = (groups: readonly (readonly Drawn[])[], noise: Random): Tensor2D => {
    const rows = groups.map(rowsIn);
    const means = pool(attend(encoder, head, groups.flat(), noise).terms, packSequences(rows));
    return tf.mul(means, tf.tensor2d(rows, [rows.length, 1]));
  };
  const lossesOf = (sums: Tensor2D, examples: readonly Example[]): Tensor1D => {
    const [weights, weighted] = tf.split(sums, 2, 1);
    const labels = Int32Array.from(examples, ({ label }) => label);
    return crossEntropy(
      tf.div(weighted, tf.add(weights, EMPTY_WEIGHT)),
      tf.tensor1d(labels, 'int32'),
    );
  };

  return {
    parameters: [
      adapterParameters(encoder, options),
      { tensors: [head.project, head.attend], rate: HEAD_RATES.attention, decay: 0 },
      { tensors: [head.weight, head.bias], rate: HEAD_RATES.values, decay: 0 },
    ],
    nextBatch: () =>
      Array.from({ length: options.batchSize }, () => {
        const lesson = stream.next().value;
        const segments = drawSegments(syllabus.segments(lesson), options.sampleTokens, random);
        return { label: lesson.target, segments };
      }),
    tokens: ({ segments }) => rowsIn(segments),
    losses(examples, noise) {
      const groups = examples.map(({ segments }) => segments);
      return lossesOf(sumsOf(groups, noise), examples);
    },
    inPieces: (example, budget) => ({
      pieces: [...batches(example.segments, rowsOf, budget)].map(
        (batch) => (noise: Random) => sumsOf([batch], noise),
      ),
      loss: (sums) => tf.sum(lossesOf(tf.sum(sums, 0, true), [example])),
      pause,
    }),
    head: () => offDevice(head),
    dispose: () => tf.dispose([head.project, head.attend, head.weight, head.bias]),
  };
}
