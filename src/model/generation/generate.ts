/** Greedy generation, a token at a time. */
import { z } from 'zod';
import { count } from '../../count.ts';
import { UserError } from '../../errors.ts';
import { batches } from '../batches.ts';
import type { Checkpoint } from '../checkpoint.ts';
import { settingReader } from '../config.ts';
import type { Encoder } from '../encoder.ts';
import type { LanguageHead } from '../heads/language.ts';
import { longestWindow } from '../sequence.ts';
import { chooseTokens } from './choose.ts';
import { readOn, type Writing } from './read-on.ts';

export interface GenerationOptions {
  readonly maxTokens: number;
  /**
   * The ids that may follow those `written` for a prompt, or undefined for any. With none, the
   * answer ends. Only these are scored, so a short list also saves time.
   */
  readonly allow?: (written: readonly number[], prompt: number) => ArrayLike<number> | undefined;
  /** Awaited after each step, with how many of the `maxTokens` of all prompts it settled. */
  readonly onStep?: (tokens: number) => Promise<void>;
}

export interface Continuation {
  /** Without the prompt, or the token that ended it. */
  readonly ids: number[];
  /** By the model's end token or by `allow`; at `maxTokens`; or at the model's last position. */
  ending: 'finished' | 'max-tokens' | 'no-room';
}

interface Answer extends Continuation, Writing {
  readonly index: number;
  /** The most ids that its positions leave room for. */
  readonly room: number;
}

/** @param prompts The ids of each text, without special tokens. No answer depends on the others. */
export async function generate(
  encoder: Encoder,
  head: LanguageHead,
  prompts: readonly Int32Array[],
  options: GenerationOptions,
): Promise<Continuation[]> {
  const all = prompts.map((prompt, index) => begin(encoder, prompt, index));
  const cached = ({ unread }: Answer): number => unread.length + options.maxTokens;
  for (const batch of batches(all, cached)) await write(encoder, head, batch, options);
  return all.map(({ ids, ending }) => ({ ids, ending }));
}

function begin(encoder: Encoder, prompt: Int32Array, index: number): Answer {
  const { source, tokenizer } = encoder.checkpoint;
  const longest = longestWindow(encoder);
  if (prompt.length > longest) {
    throw new UserError(
      `Prompt ${index + 1} has ${count(prompt.length, 'token')}, and ${source.name} reads at most ${count(longest, 'token')}; shorten it.`,
    );
  }
  const unread = Int32Array.from([...tokenizer.opening, ...prompt]);
  if (unread.length === 0)
    throw new UserError(`Prompt ${index + 1} is empty; give some text to continue.`);
  // The last token that is written is never read, so it needs no position.
  return { index, unread, room: longest - prompt.length + 1, ids: [], ending: 'finished' };
}

function write(
  encoder: Encoder,
  head: LanguageHead,
  batch: readonly Answer[],
  { maxTokens, allow, onStep }: GenerationOptions,
): Promise<void> {
  const ends = endTokens(encoder.checkpoint);
  return readOn(encoder, batch, async ({ step, open, latest }) => {
    const allowed = open.map(({ ids, index }) => allow?.(ids, index));
    const chosen = await chooseTokens(head, latest, allowed);
    const going = open.filter((writing, i) => append(writing, chosen[i], ends, maxTokens));
    await onStep?.(going.length + (open.length - going.length) * (maxTokens - step));
    return going;
  });
}

/** Whether the writing goes on. */
function append(
  writing: Answer,
  id: number | undefined,
  ends: readonly number[],
  maxTokens: number,
): boolean {
  if (id === undefined || ends.includes(id)) return false;
  const length = writing.ids.push(id);
  writing.unread = Int32Array.of(id);
  if (length < Math.min(maxTokens, writing.room)) return true;
  writing.ending = length === maxTokens ? 'max-tokens' : 'no-room';
  return false;
}

function endTokens({ config, source, tokenizer }: Checkpoint): number[] {
  const ids = z.union([z.int(), z.array(z.int())]).default([]);
  return [settingReader(config, source.name)('eos_token_id', ids), tokenizer.end ?? []].flat();
}
