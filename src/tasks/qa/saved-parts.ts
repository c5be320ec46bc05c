/** What a question-answering model keeps besides its adapter, as files and back. */
import { z } from 'zod';
import { jsonBytes } from '../../json.ts';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { writeSafetensors } from '../../model/safetensors.ts';
import { HEAD_FILE } from '../archive.ts';
import { damagedError, readJsonFile } from '../manifest.ts';
import { readSavedTensors } from '../saved-tensors.ts';
import type { ModelFiles } from '../types.ts';
import { SETTINGS_FILE } from './description.ts';
import { openAnswerHead, type AnswerHead } from './head.ts';

/** The manifest's `formatVersion` covers this file too. */
const settingsSchema = z.object({
  /** Asked of a note that comes with none. */
  questions: z.array(z.object({ label: z.string().optional(), question: z.string() })),
  answerTokens: z.int().min(1),
  rankBy: z.enum(['strength', 'margin']),
  mayAbstain: z.boolean(),
  leastMargin: z.number(),
  minScore: z.number(),
});

export type Settings = z.output<typeof settingsSchema>;

const [WEIGHT, BIAS] = ['qa_outputs.weight', 'qa_outputs.bias'];

export async function saveParts(settings: Settings, head?: AnswerHead): Promise<ModelFiles> {
  const files = { [SETTINGS_FILE]: jsonBytes(settings) };
  if (!head) return files;
  const { weight, bias } = await head.values();
  const tensors = {
    [WEIGHT]: { shape: [2, weight.length / 2], values: weight },
    [BIAS]: { shape: [2], values: bias },
  };
  return { ...files, [HEAD_FILE]: writeSafetensors(tensors) };
}

export function restoreSettings(files: ModelFiles): Settings {
  const settings = settingsSchema.safeParse(readJsonFile(files, SETTINGS_FILE)).data;
  if (!settings) throw damagedError(SETTINGS_FILE);
  return settings;
}

export async function restoreHead(files: ModelFiles, checkpoint: Checkpoint): Promise<AnswerHead> {
  const saved = await readSavedTensors(files, HEAD_FILE);
  return openAnswerHead(checkpoint, {
    weight: saved.take(WEIGHT, [2, checkpoint.config.width]),
    bias: saved.take(BIAS, [2]),
  });
}
