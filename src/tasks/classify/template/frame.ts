/** A template in one checkpoint's tokens: what goes round every window of a note. */
import { UserError } from '../../../errors.ts';
import type { Checkpoint } from '../../../model/checkpoint.ts';
import { softToken, type Tokens, type Window } from '../../../model/sequence.ts';
import type { Part } from './syntax.ts';

export interface Frame {
  /** All but the note, with the special tokens. Soft tokens are numbered in order. */
  readonly ids: Int32Array;
  /** The note goes before this index. */
  readonly note: number;
  /** The index of the token whose state is read: the mask or, in a decoder, the last one. */
  readonly read: number;
}

/** Soft tokens that are given no words start from these, in turn. */
const FILLER = ' the subject of this note and its main finding is';

/** The frame, and for each soft token the id of the word that it starts from. */
export function buildFrame(
  { tokenizer, config, source }: Checkpoint,
  parts: readonly Part[],
): { frame: Frame; starts: number[] } {
  const ids = [...tokenizer.opening];
  const starts: number[] = [];
  const filler = tokenizer.encode(FILLER).ids;
  const addSoft = (start: number): void => void ids.push(softToken(starts.push(start) - 1));
  let [note, read, space] = [0, 0, ''];
  for (const part of config.architecture.causal ? upToMask(parts, source.name) : parts) {
    if (part.kind === 'text') {
      // Byte-level tokenizers join a space to the word after it, so one before a slot is the slot's.
      const text = part.text.replace(/ $/, '');
      space = part.text.slice(text.length);
      for (const id of tokenizer.encode(text).ids) ids.push(id);
      continue;
    }
    if (part.kind === 'soft-words') tokenizer.encode(space + part.text).ids.forEach(addSoft);
    else if (part.kind === 'soft') {
      for (let i = 0; i < part.count; i++) addSoft(filler[starts.length % filler.length]);
    } else if (part.kind === 'note') note = ids.length;
    else if (config.architecture.causal) read = ids.length - 1;
    else if (tokenizer.mask === undefined) {
      throw new UserError(`${source.name} has no mask token; choose another model or method.`);
    } else read = ids.push(tokenizer.mask) - 1;
    space = '';
  }
  if (config.architecture.causal && read < note) {
    throw new UserError(
      `${source.name} gives the label as its next word, so it needs a lead-in; put words or a soft token between {note} and {mask}.`,
    );
  }
  if (!config.architecture.causal) ids.push(...tokenizer.closing);
  const most = Math.floor(config.positions / 2);
  if (ids.length > most) {
    throw new UserError(
      `${source.name} has room for a template of ${most} tokens, not ${ids.length}; shorten it.`,
    );
  }
  return { frame: { ids: Int32Array.from(ids), note, read }, starts };
}

export function framed({ ids, note }: Frame, window: Window): Tokens {
  const all = new Int32Array(ids.length + window.length);
  all.set(ids.subarray(0, note));
  all.set(window, note);
  all.set(ids.subarray(note), note + window.length);
  return { ids: all };
}

/** Where the token that is read has moved to, once a window is in the frame. */
export function readAt({ note, read }: Frame, window: Window): number {
  return read < note ? read : read + window.length;
}

/** A decoder never sees what follows the mask. Closing punctuation is let pass, so one template suits all. */
function upToMask(parts: readonly Part[], name: string): Part[] {
  const end = parts.findIndex(({ kind }) => kind === 'mask') + 1;
  if (parts.slice(end).every((part) => part.kind === 'text' && /^[\s\p{P}]*$/u.test(part.text))) {
    return parts.slice(0, end);
  }
  throw new UserError(`${name} reads only from left to right; end the template with {mask}.`);
}
