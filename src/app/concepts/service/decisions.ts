/** What the user has decided of whole phrases. Every note that is not checked follows them. */
import { z } from 'zod';
import { phraseKey, type PhraseDecision } from '../../../phrases/bank.ts';
import { Part } from '../../../store/part.ts';
import type { Shelf, ShelfChange } from '../../../store/shelf.ts';

const text = z.string();

/** One list, the latest last. Keys are worked out on reading, so that their rules may change. */
const DECISIONS = new Part<PhraseDecision[]>(
  'phrase decisions',
  1,
  z.array(z.object({ text, label: text.nullable(), code: text.optional() })),
);

/** By `phraseKey`. */
export type Decisions = ReadonlyMap<string, PhraseDecision>;

export async function decisionsIn(shelf: Shelf): Promise<Decisions> {
  return new Map((await DECISIONS.get(shelf))?.map((each) => [phraseKey(each.text), each]));
}

/** @param forgotten phrases that become undecided */
export function putDecisions(
  before: Decisions,
  made: readonly PhraseDecision[],
  forgotten: readonly string[],
): ShelfChange {
  const after = new Map(before);
  for (const phrase of [...forgotten, ...made.map(({ text }) => text)]) {
    after.delete(phraseKey(phrase));
  }
  for (const { text, label, code } of made) {
    after.set(phraseKey(text), { text, label, ...(code && { code }) });
  }
  return DECISIONS.put('', [...after.values()]);
}
