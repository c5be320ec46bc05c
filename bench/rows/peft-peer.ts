/** What the training rows against PyTorch and PEFT share. */
import { readPassages } from '../harness/notes.ts';
import type { Script } from '../harness/python.ts';
import type { Settings } from '../harness/row.ts';
import { LORA, type LoraJob, type State } from '../shared/lora-job.ts';

export const LORA_STEPS: Script = { file: 'lora_steps.py', packages: ['transformers', 'peft'] };

export interface LoraSteps {
  prepare(folder: string, job: LoraJob, bf16: boolean): { torch: string; peft: string };
  train(setting: { batch: number; attention: string; accumulate?: number }): number;
  gradient(state: State, count: number): number[];
}

/** Bedside's default batch size. */
export const BATCH = 16;
/** Bedside's default window, with its special tokens. */
const WINDOW = 256;

export async function loraJob(settings: Settings, model: string, count: number): Promise<LoraJob> {
  const longest = settings.quick ? 32 : WINDOW;
  const passages = await readPassages(settings, model, longest, ({ length }) => length === count);
  const labels = [...new Set(passages.map(({ label }) => label))];
  const examples = passages.map(({ ids, label }) => ({ ids, label: labels.indexOf(label) }));
  return { ...LORA, examples, classes: Math.max(2, labels.length) };
}
