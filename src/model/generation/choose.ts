import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { UserError } from '../../errors.ts';
import type { LanguageHead } from '../heads/language.ts';

/** Beyond this many ids, gathering their rows costs more than scoring the whole vocabulary. */
const MOST_GATHERED = 2048;

/**
 * The likeliest next token after each of `states`, among its `allowed` ids if it has a list.
 * Undefined for an empty list.
 */
export async function chooseTokens(
  head: LanguageHead,
  states: Tensor2D,
  allowed: readonly (ArrayLike<number> | undefined)[],
): Promise<(number | undefined)[]> {
  const lists = allowed.map((ids) => ids && Array.from(ids));
  const wanted = [...new Set(lists.flatMap((ids) => ids ?? []))];
  const gathers = lists.every(Boolean) && wanted.length <= MOST_GATHERED;
  if (gathers && wanted.length === 0) return lists.map(() => undefined);
  if (!wanted.every((id) => Number.isInteger(id) && id >= 0 && id < head.size)) {
    throw new UserError(
      `An allowed token is not in the vocabulary; give ids from 0 to ${head.size - 1}.`,
    );
  }
  const logits = tf.tidy(() => head.logits(states, gathers ? wanted : undefined));
  const [, width] = logits.shape;
  const values = await logits.data().finally(() => logits.dispose());
  const columns = gathers ? new Map(wanted.map((id, column) => [id, column])) : undefined;

  return lists.map((ids, row) => {
    let best: number | undefined;
    let highest = -Infinity;
    for (let i = 0; i < (ids?.length ?? width); i++) {
      const id = ids ? ids[i] : i;
      const value = values[row * width + (columns?.get(id) ?? id)];
      if (value > highest) [best, highest] = [id, value];
    }
    return best;
  });
}
