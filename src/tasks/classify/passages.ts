import type { Random } from '../../random.ts';

/** Tokens in a passage: a few sentences. */
const PASSAGE = 64;

/**
 * About `tokens` of a note, as passages drawn from along its length; all of a note that short. They
 * cost a fraction of the note, and differ each time it comes up, which guards against overfitting.
 */
export function drawPassages(ids: Int32Array, tokens: number, random: Random): Int32Array[] {
  if (ids.length <= tokens) return [ids];
  const count = Math.ceil(tokens / PASSAGE);
  const size = Math.floor(tokens / count);
  const edge = (i: number): number => Math.floor((i * ids.length) / count);
  return Array.from({ length: count }, (_, i) => {
    const start = edge(i) + random.below(edge(i + 1) - edge(i) - size + 1);
    return ids.subarray(start, start + size);
  });
}
