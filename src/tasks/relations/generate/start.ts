/** The values that a new head starts from. */
import { valuesOf } from '../../../model/adapters/virtual.ts';
import { batches } from '../../../model/batches.ts';
import { encode, type Encoder } from '../../../model/encoder.ts';
import { indices } from '../../../model/input.ts';
import type { Random } from '../../../random.ts';
import { embed } from '../../../tensor/ops/embed.ts';
import { pool } from '../../../tensor/ops/pool.ts';
import { packSequences } from '../../../tensor/ops/sequences.ts';
import { initialValues, type HeadValues } from '../../concepts/head.ts';
import type { Passage } from '../../concepts/passages.ts';
import { promptOf } from './pages.ts';
import type { Pattern } from './pattern.ts';
import { firstRows, namesOf } from './writer.ts';

/** Untuned, the language model's logits are only a hint of what an answer says next. */
const TRUST = 0.25;
/** How many tokens the states' means and spreads are measured on. */
const SAMPLE = 512;
const LEAST_VARIANCE = 0.01;

export async function startingValues(
  encoder: Encoder,
  pattern: Pattern,
  passages: readonly Passage[],
  random: Random,
): Promise<HeadValues> {
  const names = namesOf(encoder, pattern);
  const { words } = encoder.checkpoint.weights;
  const own: Partial<Record<string, Float32Array>> = {
    tokens: await valuesOf(() =>
      pool(
        embed(words, indices(Int32Array.from(names.flat()))),
        packSequences(names.map(({ length }) => length)),
      ),
    ),
    trust: Float32Array.of(TRUST),
    ...(await standardising(encoder, random.shuffled(passages))),
  };
  const usual = initialValues(random);
  return (name, shape) => own[name] ?? usual(name, shape);
}

async function standardising(
  encoder: Encoder,
  passages: readonly Passage[],
): Promise<Record<'scale' | 'shift', Float32Array>> {
  const { width } = encoder.checkpoint.config;
  const prompts = passages
    .slice(0, SAMPLE)
    .map((passage) => promptOf(encoder, passage).subarray(0, -1));
  const [sample] = batches(prompts, ({ length }) => length, SAMPLE);
  const rows = firstRows(encoder, sample).flatMap((first, i) =>
    Array.from(sample[i].subarray(1), (_, k) => first + 1 + k),
  );
  const states = await valuesOf(() =>
    embed(
      encode(
        encoder,
        sample.map((ids) => ({ ids })),
      ),
      indices(Int32Array.from(rows)),
    ),
  );
  const meanOf = (value: (state: number, column: number) => number): Float32Array =>
    new Float32Array(width).map(
      (_, column) =>
        rows.reduce((sum, _row, i) => sum + value(states[i * width + column], column), 0) /
        rows.length,
    );
  const means = meanOf((state) => state);
  const variances = meanOf((state, column) => (state - means[column]) ** 2);
  const scale = variances.map((variance) => (variance + LEAST_VARIANCE) ** -0.5);
  return { scale, shift: means.map((mean, column) => -mean * scale[column]) };
}
