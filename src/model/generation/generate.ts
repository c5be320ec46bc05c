/** Greedy generation. Each step reads only the newest token, against the keys and values so far. */
import * as tf from '@tensorflow/tfjs';
import { z } from 'zod';
import { count } from '../../count.ts';
import { UserError } from '../../errors.ts';
import { offTape } from '../../tensor/tape.ts';
import { virtualTokens } from '../adapter.ts';
import { batches } from '../batches.ts';
import type { Checkpoint } from '../checkpoint.ts';
import { settingReader } from '../config.ts';
import { encode, type Encoder } from '../encoder.ts';
import type { LanguageHead } from '../heads/language.ts';
import { endRows } from '../heads/task.ts';
import { Past } from '../past.ts';
import { longestWindow } from '../sequence.ts';
import { chooseTokens } from './choose.ts';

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

interface Writing extends Continuation {
  readonly index: number;
  /** The ids that the model has yet to read. */
  unread: Int32Array;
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
  const cached = ({ unread }: Writing): number => unread.length + options.maxTokens;
  for (const batch of batches(all, cached)) await write(encoder, head, batch, options);
  return all.map(({ ids, ending }) => ({ ids, ending }));
}

function begin(encoder: Encoder, prompt: Int32Array, index: number): Writing {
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

async function write(
  encoder: Encoder,
  head: LanguageHead,
  batch: readonly Writing[],
  { maxTokens, allow, onStep }: GenerationOptions,
): Promise<void> {
  const ends = endTokens(encoder.checkpoint);
  const past = new Past();
  try {
    for (let step = 0, open = batch; open.length > 0; step++) {
      const allowed = open.map(({ ids, index }) => allow?.(ids, index));
      const virtual = step === 0 ? virtualTokens(encoder.adapter) : 0;
      const sequences = open.map(({ unread }) => ({ ids: unread }));
      const lengths = sequences.map(({ ids }) => virtual + ids.length);
      const states = tf.tidy(() =>
        offTape(() => endRows(encode(encoder, sequences, undefined, { past }), lengths, 'last')),
      );
      const chosen = await chooseTokens(head, states, allowed).finally(() => states.dispose());
      const going = open.filter((writing, i) => append(writing, chosen[i], ends, maxTokens));
      const ended = open.length - going.length;
      if (ended > 0 && going.length > 0) past.select(going.map((own) => open.indexOf(own)));
      await onStep?.(going.length + ended * (maxTokens - step));
      open = going;
    }
  } finally {
    past.dispose();
  }
}

/** Whether the writing goes on. */
function append(
  writing: Writing,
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
