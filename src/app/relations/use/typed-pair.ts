import { countCodePoints } from '../../../data/annotations/offsets.ts';
import { UNTYPED, type Span } from '../../../data/annotations/types.ts';
import { UserError } from '../../../errors.ts';
import type { Schema } from '../../../tasks/relations/schema.ts';
import type { Typed } from '../../use/answers-service.ts';

export const EXAMPLE = '[Aspirin] adds to the effect of [warfarin].';

const MENTION = /\[([^[\]|]*[^[\]|\s])\s*(?:\|\s*([^[\]|\s][^[\]|]*))?\]/g;

/** Reads `[words]` or `[words|type]`. With no type, a mention has the commonest one. */
export function typedPair(typed: string, usage?: Schema): Typed {
  const mentions = [...typed.matchAll(MENTION)];
  if (mentions.length !== 2) {
    throw new UserError(`Put just two mentions in square brackets, as in “${EXAMPLE}”`);
  }
  const plain = (marked: string): string => marked.replace(MENTION, '$1');
  const spans = mentions.map(({ 1: words, 2: type, index }, at): Span => {
    const start = countCodePoints(plain(typed.slice(0, index)));
    const usual = usage?.links.at(0)?.[at === 0 ? 'from' : 'to'] ?? UNTYPED;
    return { start, end: start + countCodePoints(words), label: type?.trim() ?? usual };
  });
  return { text: plain(typed), spans };
}
