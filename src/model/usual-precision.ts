/**
 * What `auto` means on a CPU: int8 for the weights and uses that have passed the precision rule, and
 * f32 for all others. docs/models.md has the measurements. Safe to import without TensorFlow.js.
 */
import { z } from 'zod';
import type { Precision } from '../tensor/options.ts';
import { SafetensorsFile } from './safetensors.ts';
import { WEIGHTS_FILE, type CheckpointSource } from './source.ts';

/** A training run of any method, or reading by the checkpoint alone. */
export type Use = 'training' | 'reading';

/** By the SHA-256 of the weights. Those that pass in training have passed in reading too. */
export const PASSED: ReadonlyMap<string, Use> = new Map([
  // sentence-transformers/all-MiniLM-L6-v2
  ['53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db', 'training'],
  // distilbert/distilbert-base-uncased
  ['5e3f1108e3cb34ee048634875d8482665b65ac713291a7e32396fb18f6ff0063', 'training'],
  // google-bert/bert-base-uncased
  ['68d45e234eb4a928074dfd868cead0219ab85354cc53d20e772753c6bb9169d3', 'reading'],
  // google-bert/bert-base-cased
  ['1d8bdcee6021e2c25f0325e84889b61c2eb26b843eef5659c247af138d64f050', 'training'],
  // FacebookAI/roberta-base
  ['5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81', 'training'],
  // openai-community/gpt2
  ['248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707', 'training'],
  // sentence-transformers/all-mpnet-base-v2
  ['78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658', 'training'],
]);

/** In the header of the weights, which Transformers writes afresh whenever it saves changed ones. */
const MARK = 'bedside.int8.v1';

/** The metadata of weights that pre-training has found to round as well as a source that passed. */
export function passMark(use: Use | undefined): Record<string, string> {
  return use ? { [MARK]: use } : {};
}

/** What a checkpoint has passed, by its hash or by its mark. */
export async function passedBy(source: CheckpointSource): Promise<Use | undefined> {
  const listed = PASSED.get(await source.hash());
  const file = listed ? undefined : await source.open(WEIGHTS_FILE);
  if (!file) return listed;
  const { metadata } = await SafetensorsFile.open(file, `${WEIGHTS_FILE} of ${source.name}`);
  return z.object({ [MARK]: z.enum(['training', 'reading']) }).safeParse(metadata).data?.[MARK];
}

/** @param passed What `passedBy` gave, where the checkpoint's files are at hand. */
export function usualPrecision(hash: string, use: Use, passed = PASSED.get(hash)): Precision {
  return passed === 'training' || passed === use ? 'int8' : 'f32';
}

export async function usualPrecisionOf(source: CheckpointSource, use: Use): Promise<Precision> {
  return usualPrecision(await source.hash(), use, await passedBy(source));
}
