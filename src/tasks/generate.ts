/** Continues texts with a decoder, for `Engine.generate`. */
import { z } from 'zod';
import { UserError } from '../errors.ts';
import type { Adapter } from '../model/adapter.ts';
import { matchPeft } from '../model/adapters/peft.ts';
import type { Checkpoint } from '../model/checkpoint.ts';
import {
  generate,
  type Continuation,
  type GenerationOptions,
} from '../model/generation/generate.ts';
import { loadLanguageHead } from '../model/heads/language.ts';
import { attachPeft, disposeAdapter } from './adapters.ts';
import { peftSettings, peftTensors } from './exchange/peft-files.ts';
import type { Job } from './job.ts';
import type { ModelFiles } from './types.ts';

export const generateOptions = z.strictObject({
  /** A GPT-2 or Llama: a Hub name or a folder. */
  model: z.string().min(1),
  maxTokens: z.int().min(1).default(64),
  allow: z.custom<GenerationOptions['allow']>((value) => typeof value === 'function').optional(),
  /** The files of a folder that PEFT saved, by name. */
  adapter: z.custom<ModelFiles>((value) => value instanceof Object).optional(),
});

export type GenerateOptions = z.input<typeof generateOptions>;

export interface Generated extends Readonly<Continuation> {
  readonly text: string;
}

export async function continueTexts(
  checkpoint: Checkpoint,
  prompts: readonly string[],
  { maxTokens, allow, adapter: files }: z.output<typeof generateOptions>,
  job: Job,
): Promise<Generated[]> {
  const { tokenizer, config, source } = checkpoint;
  if (!config.architecture.causal) {
    throw new UserError(
      `${source.name} is a ${config.architecture.title} model, which cannot write text; choose a GPT-2 or Llama model.`,
    );
  }
  const head = await loadLanguageHead(checkpoint);
  let adapter: Adapter | undefined;
  try {
    adapter = files && (await readAdapter(checkpoint, files));
    job.expect(prompts.length * maxTokens);
    job.enter('reading');
    const ids = prompts.map((text) => tokenizer.encode(text).ids);
    const options = { maxTokens, allow, onStep: job.advance };
    const found = await generate({ checkpoint, adapter }, head, ids, options);
    return found.map((own) => ({ text: tokenizer.decode(own.ids), ...own }));
  } finally {
    disposeAdapter(adapter);
    head.dispose();
  }
}

async function readAdapter(checkpoint: Checkpoint, files: ModelFiles): Promise<Adapter> {
  const matched = matchPeft(checkpoint.config, peftSettings(files), await peftTensors(files));
  if (Object.keys(matched.head).length > 0) {
    throw new UserError(
      'This adapter has a head for another task; give one that was trained to write text.',
    );
  }
  return attachPeft(checkpoint, matched);
}
