/** Reads a template, such as `{note} {soft:This note is} about {mask}.` Safe to import without TensorFlow.js. */
import { UserError } from '../../../errors.ts';

export type Part =
  | { readonly kind: 'note' | 'mask' }
  | { readonly kind: 'text'; readonly text: string }
  /** A learned vector for each token of the words, which it starts from. */
  | { readonly kind: 'soft-words'; readonly text: string }
  | { readonly kind: 'soft'; readonly count: number };

export const DEFAULT_TEMPLATE = '{note} {soft:This is a medical note} about {mask}.';
/** With no labelled notes, soft tokens could not learn. */
export const DEFAULT_MANUAL_TEMPLATE = '{note} This is a medical note about {mask}.';

const MOST_SOFT = 256;
/** A doubled brace, a slot, a stray brace, or plain text. */
const PIECE = /(\{\{|\}\})|\{([^{}]*)\}|([{}])|[^{}]+/g;

export function parseTemplate(template: string): Part[] {
  const parts: Part[] = [];
  for (const match of template.matchAll(PIECE)) {
    const [piece, doubled, slot, stray] = match as (string | undefined)[];
    const fault = (problem: string): UserError =>
      new UserError(
        `At character ${[...template.slice(0, match.index)].length + 1} of the template, ${problem}.`,
      );
    if (stray) throw fault(`a brace has no partner; for the brace itself, write ${stray}${stray}`);
    if (slot !== undefined) {
      parts.push(parseSlot(slot, fault));
      continue;
    }
    const last = parts.at(-1);
    const text = doubled?.[0] ?? piece ?? '';
    if (last?.kind === 'text') parts[parts.length - 1] = { kind: 'text', text: last.text + text };
    else parts.push({ kind: 'text', text });
  }
  requireOnce(parts, 'note', 'where the note goes');
  requireOnce(parts, 'mask', 'where the label is read');
  return parts;
}

export function hasSoftTokens(parts: readonly Part[]): boolean {
  return parts.some(({ kind }) => kind === 'soft' || kind === 'soft-words');
}

function parseSlot(slot: string, fault: (problem: string) => UserError): Part {
  if (slot === 'note' || slot === 'mask') return { kind: slot };
  if (slot === 'soft') return { kind: 'soft', count: 1 };
  const rest = slot.slice('soft:'.length).trim();
  if (slot.startsWith('soft:')) {
    if (!rest) throw fault('{soft:} has no words to start from; add some, or write {soft}');
    return { kind: 'soft-words', text: rest };
  }
  if (slot.startsWith('soft*')) {
    const count = /^\d+$/.test(rest) ? Number(rest) : 0;
    if (count < 1 || count > MOST_SOFT) {
      throw fault(`{soft*N} needs a whole number from 1 to ${MOST_SOFT}`);
    }
    return { kind: 'soft', count };
  }
  throw fault('the slot is not known; write {note}, {mask}, {soft}, {soft*N} or {soft:words}');
}

function requireOnce(parts: readonly Part[], slot: 'note' | 'mask', place: string): void {
  const found = parts.filter(({ kind }) => kind === slot).length;
  if (found === 1) return;
  throw new UserError(
    `The template has ${found === 0 ? 'no' : 'more than one'} {${slot}}; write it once, ${place}.`,
  );
}
