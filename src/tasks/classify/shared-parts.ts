/** What classify and triage models both save: the baseline, its blend, and what is familiar. */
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

export interface SharedParts {
  readonly baseline: Baseline;
  readonly blend: Blend;
  /** Absent from a model of format 1. */
  readonly familiarity?: Familiarity;
}

export function stored(values: ArrayLike<number>, shape = [values.length]): StoredTensors[string] {
  return { shape, values: Float32Array.from(values) };
}

function storedRows(rows: readonly Float32Array[]): StoredTensors[string] {
  return stored(
    rows.flatMap((row) => [...row]),
    [rows.length, rows[0].length],
  );
}

/** @param own The task's other tensors. */
export function saveShared(
  { baseline, blend, familiarity }: SharedParts,
  own: StoredTensors,
): ModelFiles {
  const state = baseline.state();
  const tensors = { ...own };
  for (const [name, tensor] of Object.entries(state.tensors)) tensors[`baseline.${name}`] = tensor;
  tensors.blend = stored([blend.transformer, blend.baseline]);
  if (blend.offsets)
    tensors['blend.offsets'] = storedRows([blend.offsets.blended, blend.offsets.alone]);
  if (familiarity) {
    const { floors, centres, match } = familiarity;
    tensors['familiar.floors'] = stored([floors.words, floors.known, floors.closeness]);
    if (match) tensors['familiar.match'] = stored([match.weight, match.floor]);
    if (centres.length > 0) tensors['familiar.centres'] = storedRows(centres);
  }
  return {
    [HEAD_FILE]: writeSafetensors(tensors),
    [TERMS_FILE]: new TextEncoder().encode(JSON.stringify(state.terms)),
  };
}

/** `saved` has the task's other tensors. */
export async function restoreShared(
  files: ModelFiles,
  { labels, formatVersion }: Saved,
  encoder: Encoder | undefined,
): Promise<SharedParts & { saved: SavedTensors }> {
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
    saved,
    baseline: Baseline.restore({ terms, tensors: Object.fromEntries(tensors) }),
    familiarity: formatVersion > 1 ? restoreFamiliarity(saved, width) : undefined,
  };
  if (!encoder) return { ...common, blend: BASELINE_ALONE };
  const [transformer, baseline] = saved.take('blend', [2]);
  const [blended, alone] =
    'blend.offsets' in saved.all ? takeRows(saved, 'blend.offsets', 2, classes) : [];
  return { ...common, blend: { transformer, baseline, offsets: blended && { blended, alone } } };
}

function restoreFamiliarity(saved: SavedTensors, width: number): Familiarity {
  const [words, known, closeness] = saved.take('familiar.floors', [3]);
  const key = 'familiar.centres';
  // Any embedding passes a floor of -1, which is what a model with no centres has.
  const centres = closeness > -1 ? takeRows(saved, key, saved.all[key]?.shape[0], width) : [];
  const floors = { words, known, closeness };
  if (!('familiar.match' in saved.all)) return { centres, floors };
  const [weight, floor] = saved.take('familiar.match', [2]);
  return { centres, floors, match: { weight, floor } };
}

function takeRows(saved: SavedTensors, key: string, rows: number, width: number): Float32Array[] {
  const values = saved.take(key, [rows, width]);
  return Array.from({ length: rows }, (_, i) => values.subarray(i * width, (i + 1) * width));
}
