/** The head that PEFT saves with an adapter for sequence classification. Safe to import without TensorFlow.js. */
import { z } from 'zod';
import { parseJson } from '../../json.ts';
import { ADAPTER_CONFIG_FILE } from '../archive.ts';
import type { ModelFiles } from '../types.ts';

export const SEQUENCE_TASK = 'SEQ_CLS';

/** Whether a model was imported, and so keeps PEFT's files as they came, head and all. */
export function hasSequenceHead(files: ModelFiles): boolean {
  const json = parseJson(new TextDecoder().decode(files[ADAPTER_CONFIG_FILE]));
  return z.object({ task_type: z.literal(SEQUENCE_TASK) }).safeParse(json).success;
}
