/** A classifier's parts as the files of a saved model, and back. */
import { z } from 'zod';
import type { Encoder } from '../../model/encoder.ts';
import { writeSafetensors, type StoredTensors } from '../../model/safetensors.ts';
import { HEAD_FILE, TERMS_FILE } from '../archive.ts';
import { damagedError, readJsonFile } from '../manifest.ts';
import { readSavedTensors, type SavedTensors } from '../saved-tensors.ts';
import type { Saved } from '../task.ts';
import type { ModelFiles } from '../types.ts';
import { Baseline } from './baseline.ts';
import { BASELINE_ALONE, type Blend } from './blend.ts';
import type { Familiarity } from './familiarity.ts';
import type { ClassifyOptions } from './options.ts';
import { meanReader } from './reader.ts';
import type { Transformer } from './transformer.ts';

export interface Parts {
  readonly labels: readonly string[];
  readonly multiLabel: boolean;
  readonly baseline: Baseline;
  /** Absent for the baseline method. */
  readonly transformer?: Transformer;
  readonly blend: Blend;
  /** Absent from a model of format 1. */
  readonly familiarity?: Familiarity;
}

export async function saveParts({
  baseline,
  transformer,
  blend,
  familiarity,
}: Parts): Promise<ModelFiles> {
  const state = baseline.state();
  const tensors: StoredTensors = { ...(await transformer?.reader.stored?.()) };
  const put = (key: string, values: ArrayLike<number>, shape = [values.length]): void => {
    tensors[key] = { shape, values: Float32Array.from(values) };
  };
  const putRows = (key: string, rows: readonly Float32Array[]): void =>
    put(
      key,
      rows.flatMap((row) => [...row]),
      [rows.length, rows[0].length],
    );

  for (const [name, tensor] of Object.entries(state.tensors)) tensors[`baseline.${name}`] = tensor;
  if (transformer) {
    const { weight, bias } = transformer.head;
    put('classifier.weight', weight, [bias.length, weight.length / bias.length]);
    put('classifier.bias', bias);
    put('blend', [blend.transformer, blend.baseline]);
  }
  if (blend.offsets) putRows('blend.offsets', [blend.offsets.blended, blend.offsets.alone]);
  if (familiarity) {
    const { floors, centres } = familiarity;
    put('familiar.floors', [floors.words, floors.known, floors.closeness]);
    if (centres.length > 0) putRows('familiar.centres', centres);
  }
  return {
    [HEAD_FILE]: writeSafetensors(tensors),
    [TERMS_FILE]: new TextEncoder().encode(JSON.stringify(state.terms)),
  };
}

export async function restoreParts(
  files: ModelFiles,
  { labels, multiLabel, formatVersion }: Saved,
  { window }: ClassifyOptions,
  encoder: Encoder | undefined,
): Promise<Parts> {
  const terms = z.array(z.string()).safeParse(readJsonFile(files, TERMS_FILE)).data;
  if (!terms) throw damagedError(TERMS_FILE);
  const saved = await readSavedTensors(files, HEAD_FILE);
  const classes = labels.length;
  const width = encoder?.checkpoint.config.width ?? 0;
  const shapes = { scale: [terms.length], weight: [classes, terms.length], bias: [classes] };
  const tensors = Object.entries(shapes).map(([name, shape]) => [
    name,
    { shape, values: saved.take(`baseline.${name}`, shape) },
  ]);
  const common = {
    labels,
    multiLabel,
    baseline: Baseline.restore({ terms, tensors: Object.fromEntries(tensors) }),
    familiarity: formatVersion > 1 ? restoreFamiliarity(saved, width) : undefined,
  };
  if (!encoder) return { ...common, blend: BASELINE_ALONE };

  const head = {
    weight: saved.take('classifier.weight', [classes, width]),
    bias: saved.take('classifier.bias', [classes]),
  };
  const [transformer, baseline] = saved.take('blend', [2]);
  const [blended, alone] =
    'blend.offsets' in saved.all ? takeRows(saved, 'blend.offsets', 2, classes) : [];
  const blend = { transformer, baseline, offsets: blended && { blended, alone } };
  const reader = meanReader(encoder, window);
  return { ...common, transformer: { reader, head }, blend };
}

function restoreFamiliarity(saved: SavedTensors, width: number): Familiarity {
  const [words, known, closeness] = saved.take('familiar.floors', [3]);
  const key = 'familiar.centres';
  // Any embedding passes a floor of -1, which is what a model with no centres has.
  const centres = closeness > -1 ? takeRows(saved, key, saved.all[key]?.shape[0], width) : [];
  return { centres, floors: { words, known, closeness } };
}

function takeRows(saved: SavedTensors, key: string, rows: number, width: number): Float32Array[] {
  const values = saved.take(key, [rows, width]);
  return Array.from({ length: rows }, (_, i) => values.subarray(i * width, (i + 1) * width));
}
